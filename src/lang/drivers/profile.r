# R runs this as it starts. Under Rscript `scan()` would read the source itself, and here it reads stdin.

invisible(.First.sys())

# What is shown counts as the result, so it is shown without labels such as `[1]`, and a vector without quotes.
attach(name = "caddie", warn.conflicts = FALSE, local({
  is_plain <- function(x) (is.atomic(x) || is.list(x)) && length(dim(x)) < 3 && (!is.object(x) || is.table(x))
  rows <- function(x) lapply(seq_len(nrow(x)), function(row) x[row, ])
  written <- function(x) {
    if (is.matrix(x)) x <- rows(x)
    if (is.list(x) || length(x) != 1) return(paste0("[", paste(vapply(x, written, ""), collapse = ","), "]"))
    if (is.character(x)) encodeString(x, quote = '"') else paste(x)
  }
  shown <- function(x, ...) {
    if (!all(is_plain(x), if (is.list(x)) rapply(x, is_plain))) {
      base::print(x, ...)
    } else if (is.list(x)) {
      writeLines(written(x))
    } else {
      writeLines(vapply(if (is.matrix(x)) rows(x) else list(x), paste, "", collapse = " "))
    }
    invisible(x)
  }
  # R's own reads only in a console.
  line <- function(prompt = "") c(readLines(stdin(), 1), "")[[1]]
  words <- function(trailingOnly = FALSE) base::commandArgs(TRUE)[-1]
  list(print = shown, show = shown, readline = line, commandArgs = words)
}))

local({
  for (statement in parse(base::commandArgs(TRUE)[[1]], encoding = "UTF-8")) {
    outcome <- withVisible(eval(statement, globalenv()))
    if (outcome$visible) get("print", "caddie")(outcome$value)
  }
})
quit("no")

# R runs this as it starts. Under Rscript `scan()` would read the source itself, and here it reads stdin.

invisible(.First.sys())

# A vector that is shown counts as the result, so it is shown without `[1]` and quotes.
attach(name = "caddie", warn.conflicts = FALSE, local({
  shown <- function(x, ...) {
    if (is.atomic(x) && is.null(attributes(x))) cat(paste(x, collapse = " "), "\n", sep = "") else base::print(x, ...)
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

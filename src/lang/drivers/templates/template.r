# Loads an R function, and runs each line of calls that caddie writes for it.

# The answer may redefine anything, even `+`, so none of this looks in the global environment.
local(envir = new.env(parent = baseenv()), {
  quoted <- function(text) {
    codes <- utf8ToInt(enc2utf8(text))
    is_plain <- codes > 31 & codes != 34 & codes != 92
    parts <- ifelse(is_plain, intToUtf8(codes, multiple = TRUE), sprintf("\\u%04x", codes))
    paste0('"', paste(parts, collapse = ""), '"')
  }

  json <- function(value) {
    if (is.matrix(value)) value <- lapply(seq_len(nrow(value)), function(row) as.list(value[row, ]))
    if (is.null(value)) return("null")
    if (!is.list(value) && !is.atomic(value)) return('{"$":"a function"}')
    if (is.list(value) || length(value) != 1) {
      return(paste0("[", paste(vapply(as.list(value), json, ""), collapse = ","), "]"))
    }
    if (is.complex(value)) return(json(c(Re(value), Im(value))))
    if (is.logical(value) && !is.na(value)) return(tolower(value))
    if (is.numeric(value) && is.finite(value)) return(sprintf("%.17g", as.double(value) + 0))
    if (is.numeric(value) || is.na(value)) paste0('{"$":"', value, '"}') else quoted(as.character(value))
  }

  # Only where a map is wanted do the names of a result count.
  result_json <- function(value, map) {
    if (!map || length(names(value)) < length(value)) return(json(value))
    fields <- sprintf("%s:%s", vapply(names(value), quoted, ""), vapply(as.list(value), json, ""))
    paste0("{", paste(fields, collapse = ","), "}")
  }

  loaded <- function() {
    rm(list = ls(globalenv()), envir = globalenv())
    last <- eval(parse("main.r", encoding = "UTF-8"), globalenv())
    # R calls a text such as "+" as the operator of that name.
    if (is.character(last) && isTRUE(grepl("^([^[:alnum:]]+|%.*%)$", last))) get0(last, mode = "function") else last
  }

  reply <- function(text) {
    flush(stdout())
    writeBin(c(as.raw(c(0, 30)), charToRaw(paste0(Sys.getenv("CADDIE_MARK"), text)), as.raw(10)), replies)
    flush(replies)
  }

  call <- function(flags, map, groups) {
    reply(tryCatch(error = function(error) paste0('{"error":', quoted(conditionMessage(error)), "}"), {
      result <- Reduce(do.call, groups, if (flags >= 2) loaded() else answer)
      has_truth <- length(result) == 1 && (is.logical(result) || is.numeric(result)) && !is.na(result)
      paste0("[", result_json(result, map), ",", json(if (has_truth) result != 0), "]")
    }))
  }

  replies <- file("/dev/stdout", "ab", raw = TRUE)
  calls <- file("/dev/fd/3", "r", raw = TRUE)
  answer <- loaded()
  reply(if (is.function(answer)) '{"entries":[{}]}' else "{}")
  while (length(line <- readLines(calls, 1))) eval(str2lang(line))
})

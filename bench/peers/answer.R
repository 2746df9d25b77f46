# Times fread and ten-fold cv.glmnet, at their defaults, in an R that has both loaded: FILE.
suppressPackageStartupMessages({
  library(data.table)
  library(glmnet)
})

answer <- function() {
  table <- fread(commandArgs(trailingOnly = TRUE)[1], showProgress = FALSE)
  x <- table[, !"y"]
  x <- if (any(sapply(x, is.character))) model.matrix(~., x)[, -1] else as.matrix(x)
  cv.glmnet(x, table$y)
}
cat(min(replicate(3, system.time(answer())[["elapsed"]])), "\n")

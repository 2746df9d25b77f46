# A whole analysis at the package's defaults, from the file to the list: FILE knockoff|stabs [Q].
args <- commandArgs(trailingOnly = TRUE)
table <- data.table::fread(args[1], data.table = FALSE, nThread = 1)
y <- table$y
x <- as.matrix(table[names(table) != "y" & sapply(table, is.numeric)])
set.seed(1)

selected <- if (args[2] == "knockoff") {
  suppressWarnings(knockoff::knockoff.filter(x, y, fdr = 0.1))$selected
} else {
  stabs::stabsel(x, y, fitfun = stabs::glmnet.lasso, q = as.integer(args[3]), cutoff = 0.6,
    assumption = "none", papply = lapply)$selected
}
cat(sprintf('\n{"selected": %d}\n', length(selected)))

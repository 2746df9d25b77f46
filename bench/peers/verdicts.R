# glmnet's default fits to each data set named. A row of the output is: kind, lambda, intercept, b.
suppressMessages(library(glmnet))

for (file in commandArgs(TRUE)) {
  table <- as.matrix(read.csv(file, header = FALSE))
  y <- table[, 1]
  classes <- table[, 2]
  X <- table[, -(1:2)]
  rows <- list()
  keep <- function(kind, fit, s = NULL) {
    b <- t(as.matrix(coef(fit, s = s)))
    rows[[length(rows) + 1]] <<- data.frame(kind, if (is.null(s)) fit$lambda else s, unname(b))
    names(rows[[length(rows)]]) <<- seq_len(ncol(b) + 2)
  }
  # A fit that glmnet itself warns of is left out.
  attempt <- function(kind, ...) tryCatch(keep(kind, glmnet(X, ...)), warning = function(w) NULL)

  path <- glmnet(X, y)
  keep("glmnet path", path)
  ends <- log(range(path$lambda))
  keep("glmnet between grid points", path, exp(ends[1] + diff(ends) * c(0.71, 0.37, 0.03)))
  for (share in 10^-(1:4)) attempt("glmnet at one lambda", y, lambda = share * path$lambda[1])

  attempt("logistic glmnet path", classes, "binomial")
  for (lambda in c(0.05, 0.01, 0.002)) {
    attempt("logistic glmnet at one lambda", classes, "binomial", lambda = lambda)
  }
  for (lambda in c(0.3, 0.1)) {
    attempt("elastic net", y, alpha = 0.5, lambda = lambda)
    attempt("ridge", y, alpha = 0, lambda = lambda)
    attempt("logistic elastic net", classes, "binomial", alpha = 0.5, lambda = lambda / 5)
  }
  write.table(do.call(rbind, rows), paste0(file, ".R.csv"),
    sep = ",", quote = FALSE, row.names = FALSE, col.names = FALSE
  )
}

# Times gglasso at given penalties, on groups of SIZE neighbours: FILE N P SIZE KIND ACCURACY LAMBDA…
# For the kind "fitted" it gets each group orthonormalised, which is not timed. It runs at its default
# threshold, then at the one that brings its worst violation of the optimality conditions, over
# ‖X_g‖‖y‖/n, to about ACCURACY: not far below, which would be unfair to it.
suppressMessages(library(gglasso))
args <- commandArgs(trailingOnly = TRUE)
n <- as.integer(args[2])
p <- as.integer(args[3])
size <- as.integer(args[4])
accuracy <- as.numeric(args[6])
lambda <- as.numeric(args[-(1:6)])
numbers <- readBin(args[1], "double", n * (p + 1))
x <- scale(matrix(numbers[seq_len(n * p)], n, p), scale = FALSE)
y <- numbers[n * p + seq_len(n)]
y <- y - mean(y)
group <- (seq_len(p) - 1) %/% size + 1
members <- split(seq_len(p), group)

if (args[5] == "fitted") {
  for (columns in members) x[, columns] <- sqrt(n) * qr.Q(qr(x[, columns]))
}
units <- sapply(members, function(columns) norm(x[, columns, drop = FALSE], "2")) * sqrt(sum(y^2)) / n

violation <- function(b) {
  gradient <- crossprod(x, y - x %*% b) / n
  norms <- sqrt(rowsum(b^2, group))
  bound <- outer(sqrt(lengths(members)), lambda)
  pull <- ifelse(norms == 0, 0, bound / norms)[group, ]
  max((sqrt(rowsum((gradient - pull * b)^2, group)) - ifelse(norms == 0, bound, 0)) / units)
}

timed <- function(eps) {
  times <- c()
  while (length(times) < 3 && sum(times) < 1) {
    start <- Sys.time()
    fit <- gglasso(x, y, group, lambda = lambda, intercept = FALSE, eps = eps, maxit = 2e9)
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  list(seconds = min(times), violation = violation(fit$beta), last = x %*% fit$beta[, length(lambda)])
}

# The violation goes as the root of the threshold.
loose <- timed(1e-8)
tight <- timed(1e-8 * min(1, accuracy / loose$violation)^2)
cat("\n", sprintf(
  '{"loose": %.6f, "looseViolation": %g, "tight": %.6f, "tightViolation": %g, "fitted": [%s]}',
  loose$seconds, loose$violation, tight$seconds, tight$violation,
  paste(sprintf("%.17g", tight$last), collapse = ",")
), "\n")

# Times glmnet at given penalties: FILE N P KIND RIDGE ACCURACY LAMBDA…
# It runs at its default threshold, then at tighter ones until its worst KKT violation, over
# ‖x_j‖‖y‖/n, is within ACCURACY or a run takes too long.
suppressMessages(library(glmnet))
args <- commandArgs(trailingOnly = TRUE)
n <- as.integer(args[2])
p <- as.integer(args[3])
logistic <- args[4] == "logistic"
ridge <- as.numeric(args[5])
accuracy <- as.numeric(args[6])
lambda <- as.numeric(args[-(1:6)])
numbers <- readBin(args[1], "double", n * (p + 1))
x <- matrix(numbers[seq_len(n * p)], n, p)
y <- numbers[n * p + seq_len(n)]
PATIENCE <- 10

fitter <- function(x, y, ...) {
  function(thresh) {
    glmnet(x, y, standardize = FALSE, control = list(thresh = thresh, maxit = 1e7), ...)
  }
}

violation <- function(fit, lambda, ridge) {
  b <- as.matrix(fit$beta)
  predicted <- sweep(x %*% b, 2, fit$a0, "+")
  residual <- y - if (logistic) plogis(predicted) else predicted
  gradient <- crossprod(x, residual) / n - sweep(b, 2, rep_len(ridge, ncol(b)), "*")
  bound <- matrix(lambda, p, ncol(b), byrow = TRUE)
  excess <- ifelse(b == 0, abs(gradient) - bound, abs(gradient - sign(b) * bound))
  max(excess / (sqrt(colSums(x^2) * sum(y^2)) / n))
}

timed <- function(solve, thresh, lambda, ridge) {
  times <- c()
  while (length(times) < 3 && sum(times) < 1) {
    start <- Sys.time()
    fit <- solve(thresh)
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  list(seconds = min(times), violation = violation(fit, lambda, ridge), fit = fit)
}

json <- function(solve, lambda, ridge) {
  loose <- tight <- timed(solve, 1e-7, lambda, ridge)
  for (thresh in 10^-c(14, 16:22)) {
    if (tight$violation <= accuracy || tight$seconds > PATIENCE) break
    tight <- timed(solve, thresh, lambda, ridge)
  }
  last <- paste(sprintf("%.17g", tight$fit$beta[, length(lambda)]), collapse = ",")
  sprintf(
    '{"loose": %.6f, "looseViolation": %g, "tight": %.6f, "tightViolation": %g, "last": [%s]}',
    loose$seconds, loose$violation, tight$seconds, tight$violation, last
  )
}

result <- switch(args[4],
  logistic = json(fitter(x, y, family = "binomial", lambda = lambda), lambda, 0),
  # glmnet ties its ridge weight to λ. A fixed one is a Lasso with a diagonal block below X.
  "fixed-ridge" = {
    stacked <- rbind(Matrix(x, sparse = TRUE), Diagonal(p, sqrt(n * ridge)))
    solve <- fitter(stacked, c(y, numeric(p)), intercept = FALSE, lambda = lambda * n / (n + p))
    json(solve, lambda, ridge)
  },
  # Its own kind of path, with the same ℓ1 weights throughout and the same ridge weight at the last.
  # The response has unit mean square, so glmnet's rescaling of it leaves the ridge weight alone.
  "tied-ridge" = {
    alpha <- min(lambda) / (min(lambda) + ridge)
    solve <- fitter(x, y, intercept = FALSE, alpha = alpha, lambda = lambda / alpha)
    json(solve, lambda, lambda * (1 - alpha) / alpha)
  }
)
cat("\n", result, "\n")

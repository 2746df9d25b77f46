# A whole path by glasso, at the loosest threshold that is as accurate as asked: FILE P ACCURACY LAMBDA...
args <- commandArgs(trailingOnly = TRUE)
p <- as.integer(args[2])
accuracy <- as.numeric(args[3])
lambdas <- as.numeric(args[-(1:3)])
s <- matrix(readBin(args[1], "double", p * p), p)

violation <- function(theta, lambda) {
  theta <- (theta + t(theta)) / 2
  gap <- solve(theta) - s
  signs <- sign(theta)
  diag(signs) <- 0
  max(ifelse(theta != 0, abs(gap - lambda * signs), abs(gap) - lambda))
}

# The quicker of its two ways to a path.
timed <- function(threshold) {
  one <- function(lambda) glasso::glasso(s, lambda, thr = threshold, penalize.diagonal = FALSE)$wi
  cold <- system.time(fits <- lapply(lambdas, one))[["elapsed"]]
  warm <- system.time(
    glasso::glassopath(s, lambdas, thr = threshold, penalize.diagonal = FALSE, trace = 0)
  )[["elapsed"]]
  list(seconds = min(cold, warm), violation = max(mapply(violation, fits, lambdas)))
}

standard <- equal <- timed(1e-4)
for (threshold in 10^-(5:10)) {
  if (equal$violation <= accuracy) break
  equal <- timed(threshold)
}
cat(sprintf('\n{"seconds": %g, "violation": %g, "standardSeconds": %g, "standardViolation": %g}\n',
  equal$seconds, equal$violation, standard$seconds, standard$violation))

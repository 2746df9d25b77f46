# Forward selection on every draw of comparison.lasso.json. It wrote forward.csv. In this folder:
#   lasso-lens run comparison.lasso.json --data-out comparison-data --setting all --replicate all
#   Rscript run-forward.R

# The columns in the order in which they enter: each lowers the residual sum of squares the most.
forward <- function(X, y, steps) {
  entered <- character()
  for (step in seq_len(steps)) {
    best <- which.max(crossprod(X, y)^2 / colSums(X^2))
    entered[step] <- colnames(X)[best]
    q <- X[, best] / sqrt(sum(X[, best]^2))
    X <- X[, -best] - q %*% crossprod(q, X[, -best])
  }
  entered
}

folder <- "comparison-data"
draws <- read.csv(file.path(folder, "draws.csv"))
results <- lapply(seq_len(nrow(draws)), function(i) {
  X <- as.matrix(read.csv(file.path(folder, draws$x[i]), check.names = FALSE))
  y <- read.csv(file.path(folder, draws$y[i]))$y
  variable <- forward(X, y, steps = 30)
  data.frame(draw = draws$draw[i], variable, score = rev(seq_along(variable)))
})
write.csv(do.call(rbind, results), "forward.csv", row.names = FALSE, quote = FALSE)

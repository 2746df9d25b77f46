# Times one of glmnet, cv.glmnet and lars at its defaults: FILE N P STANDARDIZE WHICH.
args <- commandArgs(trailingOnly = TRUE)
n <- as.integer(args[2])
p <- as.integer(args[3])
scaled <- args[4] == "1"
numbers <- readBin(args[1], "double", n * (p + 1))
x <- matrix(numbers[seq_len(n * p)], n, p)
y <- numbers[n * p + seq_len(n)]

solve <- switch(args[5],
  glmnet = function() glmnet::glmnet(x, y, intercept = scaled, standardize = scaled),
  cv.glmnet = function() glmnet::cv.glmnet(x, y, intercept = scaled, standardize = scaled),
  lars = function() {
    lars::lars(x, y, intercept = scaled, normalize = scaled, use.Gram = p <= 2000)
  }
)
invisible(loadNamespace(if (args[5] == "lars") "lars" else "glmnet"))

times <- c()
while (length(times) < 5 && sum(times) < 2) {
  start <- Sys.time()
  fit <- solve()
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}
cat(sprintf('\n{"seconds": %.6f, "minRatio": %.17g}\n', min(times), min(fit$lambda) / max(fit$lambda)))

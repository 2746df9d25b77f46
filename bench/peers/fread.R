# Times data.table reading a table once, on one thread: FILE.
suppressPackageStartupMessages(library(data.table))

start <- Sys.time()
table <- fread(commandArgs(trailingOnly = TRUE)[1], nThread = 1, showProgress = FALSE)
cat(as.numeric(Sys.time() - start, units = "secs"), "\n")

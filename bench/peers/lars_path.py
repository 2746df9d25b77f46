"""Times scikit-learn's whole Lasso path, with and without a Gram matrix: FILE N P STANDARDIZE."""
import json
import sys
import time
import warnings

import numpy as np
from sklearn.linear_model import lars_path

warnings.simplefilter("ignore")
n, p, standardize = (int(word) for word in sys.argv[2:5])
numbers = np.fromfile(sys.argv[1])
design, response = numbers[: n * p].reshape((n, p), order="F"), numbers[n * p :]


def solve(gram):
    x, y = design, response
    if standardize:
        x, y = (x - x.mean(axis=0)) / x.std(axis=0), y - y.mean()
    # Its coefficient array has a row for each step allowed, so the limit must not be huge.
    lars_path(x, y, Gram=x.T @ x if gram else None, method="lasso", max_iter=6 * min(n, p))


def best_seconds(gram):
    times = []
    while len(times) < 5 and sum(times) < 2:
        start = time.perf_counter()
        solve(gram)
        times.append(time.perf_counter() - start)
    return min(times)


modes = [False, True] if p <= 5000 else [False]
print(json.dumps(min(best_seconds(gram) for gram in modes)))

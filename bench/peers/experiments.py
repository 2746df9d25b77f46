"""Times replicates in NumPy and scikit-learn: a JSON list of settings, each drawn REPLICATES times.

lars_path cannot stop on a condition, so an untimed pass finds how many steps each path needs, and
the timed pass takes just that many. Prints the seconds for one replicate of each setting.
"""
import json
import sys
import time
import warnings

import numpy as np
from sklearn.linear_model import lars_path

warnings.simplefilter("ignore")


def supports(setting, replicate, steps):
    """Draws one replicate, and counts its true and false discoveries after each step."""
    random = np.random.default_rng(replicate)
    n, p, k = setting["n"], setting["p"], setting["k"]
    x = random.standard_normal((p, n)).T
    x *= np.sqrt(setting["variance"])
    y = setting["effect"] * x[:, :k].sum(axis=1) + setting["sigma"] * random.standard_normal(n)
    selected = lars_path(x, y, method="lasso", max_iter=steps, copy_X=False)[2] != 0
    return selected[:k].sum(axis=0), selected[k:].sum(axis=0)


def steps_needed(setting, replicate):
    steps = int(1.5 * setting["k"]) + 10
    while True:
        true, false = supports(setting, replicate, steps)
        done = true == setting["k"]
        if not setting["fullPower"]:
            done |= false > 0
        if done.any() or len(true) <= steps:
            return int(np.argmax(done)) if done.any() else steps
        steps *= 2


def seconds_each(setting, replicates):
    needed = [steps_needed(setting, replicate) for replicate in range(replicates)]
    start = time.perf_counter()
    for replicate, steps in enumerate(needed):
        supports(setting, replicate, steps)
    return (time.perf_counter() - start) / replicates


print(json.dumps([seconds_each(setting, int(sys.argv[2])) for setting in json.loads(sys.argv[1])]))

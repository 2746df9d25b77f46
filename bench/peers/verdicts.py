"""scikit-learn's default fits to each data set named. A row is: kind, lambda, intercept, b."""

import sys
import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge

warnings.simplefilter("error", ConvergenceWarning)


def models(X, y, classes):
    n = len(y)
    largest = np.abs((X - X.mean(0)).T @ y).max() / n
    for alpha in [*(largest * 10.0 ** -np.arange(1, 5)), 0.3, 0.1]:
        yield "scikit-learn", alpha, Lasso(alpha), y
    for alpha in [0.3, 0.1]:
        yield "elastic net", alpha, ElasticNet(alpha, l1_ratio=0.5), y
        yield "ridge", alpha, Ridge(n * alpha), y
    for alpha in [0.05, 0.01]:
        for solver in ["liblinear", "saga"]:
            model = LogisticRegression(C=1 / (n * alpha), l1_ratio=1, solver=solver, random_state=0)
            yield "logistic scikit-learn", alpha, model, classes
        yield "logistic ridge", alpha, LogisticRegression(C=1 / (n * alpha)), classes


for file in sys.argv[1:]:
    table = np.loadtxt(file, delimiter=",")
    X = table[:, 2:]
    with open(file + ".py.csv", "w") as out:
        for kind, alpha, model, response in models(X, table[:, 0], table[:, 1]):
            try:
                model.fit(X, response)
            except ConvergenceWarning:
                continue
            values = [alpha, *np.ravel(model.intercept_), *np.ravel(model.coef_)]
            print(kind, *map(float, values), sep=",", file=out)

"""Pairs of like problems, on the two sides of a line at which ngml changes its solver."""

import random

from ngml import KernelSVM, LinearRegression, LinearSVM
from ngml.kernels import Polynomial


def noisy(m, n, mean=0, spread=1):
    generator = random.Random(0)
    X = [[generator.gauss(mean, spread) for _ in range(n)] for _ in range(m)]
    return X, [int(x[0] + x[1] + generator.gauss(0, spread) > 2 * mean) for x in X]


def linear(m, n, C=1, units=1):
    X, y = noisy(m, n)
    X = [[units * x[0], *x[1:]] for x in X]
    return lambda: LinearSVM(C=C).fit(X, y)


def polynomial(m):
    X, y = noisy(m, 2, mean=40, spread=10)
    return lambda: KernelSVM(kernel=Polynomial(2)).fit(X, y)


def regression(constant):
    X, y = noisy(2000, 60)
    X = [[3.7 if constant else x[0], *x[1:]] for x in X]
    return lambda: LinearRegression().fit(X, y)


SEAMS = {
    "seam, 64|65 features, one large": lambda: [linear(300, n, units=1000) for n in (64, 65)],
    "seam, 64|65 features, C = 100": lambda: [linear(400, n, C=100) for n in (64, 65)],
    "seam, 64|65 features, C = 0.01": lambda: [linear(400, n, C=0.01) for n in (64, 65)],
    "seam, 120|121 features, 120 rows": lambda: [linear(120, n, units=1000) for n in (120, 121)],
    "seam, 30|31 rows, polynomial": lambda: [polynomial(m) for m in (30, 31)],
    "seam, 100|101 rows, polynomial": lambda: [polynomial(m) for m in (100, 101)],
    "seam, a constant column": lambda: [regression(False), regression(True)],
}

"""Time ngml beside its peers, and print the ratios. Arguments pick rows by part of their name.

Times are CPU time on one thread: the best of up to seven runs, taken in turn.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import platform
import runpy
import subprocess
import sys
import time
import tracemalloc
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
from races import RACES, REFERENCE, overlapping
from sklearn import linear_model

from ngml import KernelSVM, LinearRegression, LinearSVM, LogisticRegression, data, regression
from ngml.kernels import Gaussian

NO_DATA = "skipped: the reference files are not at ../shared/data"


def best_times(jobs):
    """The least time of each job, and its answer. Slow races get fewer rounds."""
    times, answers, start = dict.fromkeys(jobs, float("inf")), {}, time.process_time()
    for rounds in range(7):
        if rounds >= 2 and time.process_time() - start > 10:
            break
        for name, job in jobs.items():
            before = time.process_time()
            answers[name] = job()
            times[name] = min(times[name], time.process_time() - before)
    return times, answers


def ratio(ours, theirs):
    return f"{theirs / ours:.3g}× faster" if ours < theirs else f"{ours / theirs:.3g}× slower"


def race(name):
    if "ex6data2" in name and not REFERENCE.is_dir():
        return NO_DATA
    ours, agree, peers = RACES[name]()
    times, answers = best_times({"ngml": ours, **peers})
    if not agree(answers["ngml"], answers[next(iter(peers))]):
        sys.exit(f"{name}: the answers differ.")
    versus = [f"{ratio(times['ngml'], times[peer])} than {peer}" for peer in peers]
    return f"{times['ngml']:7.3f} s  " + "; ".join(versus)


def imports(name):
    def seconds(module):
        code = f"from time import process_time as t; a = t(); import {module}; print(t() - a)"
        return float(subprocess.check_output([sys.executable, "-c", code]))

    ours, theirs = (min(seconds(module) for _ in range(7)) for module in ("ngml", "numpy"))
    return f"{ours:7.3f} s  {ratio(ours, theirs)} than NumPy"


def peak_megabytes(model, X, y):
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def growth(name):
    model = GROWING[name]
    sets = {m: overlapping(m, 5) for m in (10_000, 100_000)}
    times, _ = best_times({m: lambda m=m: model.fit(*sets[m]) for m in sets})
    return "; ".join(
        f"{m:,} rows: {times[m]:.2f} s, {peak_megabytes(model, *sets[m]):.0f} MB" for m in sets
    )


def full_cache(name):
    """Classes that overlap so much that nearly every row is a support vector."""
    model = KernelSVM(kernel=Gaussian(0.5))
    peak = peak_megabytes(model, *data.moons(10_000, noise=1))
    return f"{peak:.0f} MB at the peak, with {len(model.support_):,} support vectors"


def nist_digits(name):
    """Correct digits in the worst coefficient. The peers run with their defaults."""
    if not REFERENCE.is_dir():
        return NO_DATA
    nist, lines = runpy.run_path(str(Path(__file__).parents[1] / "reference" / "nist.py")), []
    for path in sorted((REFERENCE / "nist").glob("*.dat")):
        exact = nist["problem"](path, Fraction)
        X, y, intercept, certified = nist["problem"](path, float)
        theirs = linear_model.LinearRegression(fit_intercept=intercept).fit(X, y)
        thetas = [
            regression.normal_equation(*exact[:2], intercept=intercept),
            regression.normal_equation(X, y, intercept=intercept),
            np.linalg.lstsq([[1] * intercept + x for x in X], y)[0],
            [theirs.intercept_] * intercept + list(theirs.coef_),
        ]
        lines.append(
            f"  {path.stem:30}" + "".join(f"{nist['digits'](t, certified):7.1f}" for t in thetas)
        )
    return "exact, floats, NumPy, scikit-learn\n" + "\n".join(lines)


GROWING = {
    "growth of LinearRegression": LinearRegression(),
    "growth of LogisticRegression": LogisticRegression(),
    "growth of LinearSVM": LinearSVM(),
}
ROWS = {
    **dict.fromkeys(RACES, race),
    "import ngml": imports,
    **dict.fromkeys(GROWING, growth),
    "memory of a full kernel cache": full_cache,
    "NIST digits": nist_digits,
}

if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="sklearn")
    warnings.filterwarnings("ignore", "XᵀX is close to singular")  # Filip is meant to be
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name, measure in ROWS.items():
        if any(word in name for word in sys.argv[1:] or [""]):
            print(f"{name:33} {measure(name)}", flush=True)

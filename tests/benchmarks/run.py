"""Time ngml beside its peers, and print the ratios. Arguments pick rows by part of their name.

Times are CPU time on one thread: the median of 3 to 21 runs, taken in turn.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import platform
import runpy
import subprocess
import sys
import time
import warnings
from fractions import Fraction
from pathlib import Path
from statistics import median

import numpy as np
from command import COMMANDS
from growth import growth
from races import RACES, REFERENCE
from seams import SEAMS
from sklearn import linear_model

from ngml import regression

NO_DATA = "skipped: the reference files are not at ../shared/data"


def median_times(jobs):
    """The median time of each job, and its answer. Slow races get fewer rounds."""
    times, answers, start = {name: [] for name in jobs}, {}, time.process_time()
    for rounds in range(21):
        if rounds >= 3 and time.process_time() - start > 20:
            break
        for name, job in jobs.items():
            before = time.process_time()
            answers[name] = job()
            times[name].append(time.process_time() - before)
    return {name: median(times[name]) for name in jobs}, answers


def ratio(ours, theirs):
    return f"{theirs / ours:.3g}× faster" if ours < theirs else f"{ours / theirs:.3g}× slower"


def race(name):
    if any(word in name for word in ("ex1", "ex6", "wine")) and not REFERENCE.is_dir():
        return NO_DATA
    ours, agree, peers = RACES[name]()
    times, answers = median_times({"ngml": ours, **peers})
    if not agree(answers["ngml"], answers[next(iter(peers))]):
        sys.exit(f"{name}: the answers differ.")
    versus = [f"{ratio(times['ngml'], times[peer])} than {peer}" for peer in peers]
    return f"{times['ngml']:7.3f} s  " + "; ".join(versus)


def seam(name):
    times, _ = median_times(dict(enumerate(SEAMS[name]())))
    return f"{times[0]:7.3f} s  then {times[1]:.3f} s: {ratio(times[1], times[0])}"


def imports(name):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each import compiles the source again

    def seconds(module):
        code = f"from time import process_time as t; a = t(); import {module}; print(t() - a)"
        return float(subprocess.check_output([sys.executable, "-c", code]))

    ours, theirs = (median(seconds(module) for _ in range(7)) for module in ("ngml", "numpy"))
    return f"{ours:7.3f} s  {ratio(ours, theirs)} than NumPy"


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


GROWING = ["LinearRegression", "LogisticRegression", "LinearSVM", "KernelSVM"]
ROWS = {
    **dict.fromkeys(RACES, race),
    **dict.fromkeys(SEAMS, seam),
    "import ngml": imports,
    **{f"growth of {model}": growth for model in GROWING},
    **COMMANDS,
    "NIST digits": nist_digits,
}

if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="sklearn")
    warnings.filterwarnings(
        "ignore", "XᵀX is (close to )?singular"
    )  # Filip and one seam are meant to be
    print(f"Python {platform.python_version()} on {platform.machine()}")
    for name, measure in ROWS.items():
        if any(word in name for word in sys.argv[1:] or [""]):
            print(f"{name:33} {measure(name)}", flush=True)

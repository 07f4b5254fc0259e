"""Rough running times, in seconds, so that a job of hours is refused before it starts.

They count operations and do not read a clock: a job is accepted on every machine, or on none.
"""

from ngml._solvers.svm import suits_smo
from ngml.cli._console import notice
from ngml.errors import NgmlError

PATIENCE = 30  # for a kernel that was not asked for, and for cross-validation
LONG = 120
TOO_LONG = 1800


def seconds(model: str, kernel: str | None, m: int, n: int, classes: int = 2) -> float:
    """For one fit of m rows and n features, on a slow machine. Most do five folds in this time."""
    fits = 1 if classes == 2 else classes
    kernel_values = m**2 * (1 + n / (50 if kernel == "gaussian" else 5)) * 1.5e-6
    svm = m**2 * (n * 1e-8 + fits * 2e-6) if suits_smo(m, n) else fits * m * (1000 + n**2) * 3e-7
    return {
        "normal": (m * n**2 + 4 * n**3) * 5e-8 + m * n * 3e-6,
        "descent": 2000 * m * (1 + n / 10) * 1e-6,  # a typical number of steps
        "logistic": fits * (m * (500 + n**2) + n**3) * 2e-7,
        "linear": svm,
        "kernel": svm if kernel == "linear" else fits * kernel_values,
        "landmark": kernel_values + m**3 * 2e-8 + fits * m**2 * 1e-5,
    }[model]


def check(seconds: float, job: str, alternative: str) -> None:
    if seconds > TOO_LONG:
        raise NgmlError(f"{job} could take hours. {alternative}")
    if seconds > LONG:
        notice(f"{job} may take some minutes. {alternative}")

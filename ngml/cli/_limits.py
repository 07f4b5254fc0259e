"""Rough running times, in seconds, so that a job of hours is refused before it starts.

They count operations and do not read a clock: a job is accepted on every machine, or on none.
"""

from ngml._solvers.linear_svm import suits_smo
from ngml.cli._console import notice
from ngml.errors import NgmlError

PATIENCE = 30  # beyond it, ngml fit takes a model without a kernel
LONG = 120
TOO_LONG = 1800


def regression_seconds(method: str, m: int, n: int, is_penalised: bool) -> float:
    if method == "descent":
        return 2000 * m * (1 + n / 10) * 1e-6  # a typical number of steps
    # Without a penalty XᵀX may be singular, and then floats give way to slow decimals.
    return (m * n**2 + 4 * n**3) * (5e-8 if is_penalised else 5e-7)


def classifier_seconds(model: str, kernel: str | None, m: int, n: int, classes: int) -> float:
    fits = 1 if classes == 2 else classes
    kernel_values = m**2 * (1 + n / (50 if kernel == "gaussian" else 5)) * 1.5e-6
    if model == "logistic":
        return fits * (m * (500 + n**2) + n**3) * 2e-7
    if model == "landmark":
        return kernel_values + m**3 * 2e-8 + fits * m**2 * 1e-5
    if kernel not in (None, "linear"):
        return fits * kernel_values
    if suits_smo(m, n):
        return m**2 * (n * 1e-8 + fits * 2e-6)
    return fits * m * (1000 + n**2) * 3e-7


def check(seconds: float, job: str, alternative: str) -> None:
    if seconds > TOO_LONG:
        raise NgmlError(f"{job} could take hours. {alternative}")
    if seconds > LONG:
        notice(f"{job} may take some minutes. {alternative}")

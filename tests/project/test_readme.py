"""The README quotes the source as it is, and its examples run."""

import doctest
import inspect
import re
from pathlib import Path

from ngml import LinearRegression, plot, regression

README = Path(__file__).parents[2] / "README.md"


def test_the_quoted_function_is_the_real_one():
    quoted = re.search(r"```py\n(.*?)```", README.read_text("utf-8"), re.DOTALL)[1]
    real = iter(inspect.getsource(regression.cost).splitlines())
    assert all(line in real for line in quoted.splitlines() if line.strip() not in ("", "..."))


def test_its_examples():
    names = {"cost": regression.cost}
    results = doctest.testfile(str(README), module_relative=False, globs=names, encoding="utf-8")
    assert (results.failed, results.attempted) == (0, 3)


def test_its_figure_is_what_ngml_draws():
    x, y = [0, 1, 2, 3], [4, 7, 7, 8]
    figure = plot.cost_surface(x, y, LinearRegression(method="descent", alpha=0.1).fit(x, y))
    stored = (README.parent / "docs" / "_static" / "bowl.svg").read_text("utf-8")
    assert stored.strip() == figure.svg.strip(), "save this figure as docs/_static/bowl.svg"

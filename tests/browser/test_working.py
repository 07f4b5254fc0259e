"""Cutting working into pieces that wrap loses nothing, and a reader's text stays text."""

import re
from html import unescape
from pathlib import Path

import pytest

from ngml import explain, kernels

X, Y, LABELS = [0, 1, 2, 3], [4, 7, 7, 8], [0, 0, 1, 1]


@pytest.fixture
def as_html(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).resolve().parents[2] / "docs" / "_ext")
    from book.working import as_html

    return as_html


@pytest.mark.parametrize(
    "working",
    [
        explain.cost([2.5, -1 / 3], X, Y, lam=2),
        explain.descent([2, 2], X, Y, alpha=0.1, steps=5),
        explain.normal_equation(X, Y, lam=1),
        explain.inverse([[0, 1], [2, -3]]),
        explain.smo(X, LABELS),
        explain.landmark_prediction([-1, 1, -1], [1, 1], [[2, 1], [3, -1]], kernels.Gaussian(1)),
    ],
    ids=lambda working: str(working)[:20],
)
def test_the_pieces_are_the_whole(as_html, working):
    text = unescape(re.sub("<[^>]*>", "", as_html(working)))
    layout = r"\\(begin|end)\{aligned\}|\\(text|quad|displaystyle)\b|\\\\|[\s&{}]"
    assert re.sub(layout, "", text) == re.sub(layout, "", working.latex)


def test_text_stays_text(as_html):
    text = "<b>a = b & {c"
    html = as_html(explain.landmark_prediction([0, 1], text, [text], kernels.String(1)))
    assert set(re.findall(r"<(\w+)", html)) == {"p", "div", "span"}
    assert html.count("a = b ") == 2  # not cut at its =

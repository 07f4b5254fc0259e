"""Saved sheets print on leaves of their own, and saved working can be read on a phone."""

import re

import pytest

from ngml import explain
from ngml.cli import main

LONG = """from ngml import practice
draw = lambda random: {"X": [[a] for a in range(58)]}
TOPICS = [practice.Topic("long", "A line.\\n" * 9, lambda X: 1, draw), "cost"]"""


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 390, "height": 800}, java_script_enabled=False)
    yield page
    page.close()


def printed_pages(page, path, paper):
    page.goto(path.as_uri())
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("topics", [["cost"], [], ["--course", "long.py"]])
def test_the_second_sheet_starts_on_a_new_leaf(page, tmp_path, monkeypatch, topics, paper):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "long.py").write_text(LONG)
    assert main(["practice", *topics, "--seed", "1", "--students", "2", "--save", "both.html"]) == 0
    assert main(["practice", *topics, "--seed", "2", "--save", "second.html"]) == 0
    both = printed_pages(page, tmp_path / "both.html", paper)
    before_second = both - printed_pages(page, tmp_path / "second.html", paper)
    assert before_second >= 2 and before_second % 2 == 0


def test_a_long_sum_wraps_and_a_wide_matrix_scrolls(page, tmp_path):
    wide = [[1 / (i + j + 1) for j in range(4)] for i in range(4)]
    cost = explain.cost([0.123, 0.456], [1.5, 2.5, 3.5, 4.5], [10, 20, 30, 40])
    (cost + explain.inverse(wide)).save(tmp_path / "wide.html")
    page.goto((tmp_path / "wide.html").as_uri())
    for formula in page.locator(".equation math").all():
        box = formula.bounding_box()
        assert box["x"] + box["width"] <= 390
    line = page.locator(".working").filter(has=page.locator(".barred")).nth(3)
    last = line.locator("mtd").last
    assert last.bounding_box()["x"] > 390  # The matrix is not squeezed, which would hide digits.
    last.scroll_into_view_if_needed()
    assert last.bounding_box()["x"] < 390 and line.bounding_box()["x"] >= 0

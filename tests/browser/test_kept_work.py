"""The reader's edits outlive a reload, a change of chapter and a rebuild of the book."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest
from playwright.sync_api import expect

DOCS = Path(__file__).resolve().parents[2] / "docs"
WORK_1 = json.loads((Path(__file__).parent / "samples" / "work-1.json").read_text())
STORE = "(items) => Object.entries(items).forEach((item) => localStorage.setItem(...item))"
EXERCISE = '[data-exercise="regression.cost"]'

# samples/work-1.json was kept from the first edition. The edit of each example is "# NAME".
FIRST_EDITION = {
    "one": {
        "stays": ">>> sizes = [1, 2, 3]",
        "reworded": ">>> prices = [10, 20, 30]\n>>> total = sum(prices)",
        "moves": ">>> word = 'theta'.upper()",
        "dropped": ">>> a, b, c = 1, 2, 3",
        "look-alike": ">>> a, b, c = 1, 2, 4",
        "exercise": ">>> from ngml import check\n>>> _ = check.exercise('logistic.sigmoid', abs)",
    },
    "gone": {"page dropped": ">>> import math"},
}
SECOND_EDITION = {
    "one": {
        "new": ">>> sizes = [1, 2, 3, 4]",
        "look-alike": FIRST_EDITION["one"]["look-alike"],
        "reworded": ">>> prices = [10, 20, 35]  # dollars\n>>> total = sum(prices)",
        "stays": FIRST_EDITION["one"]["stays"],
    },
    "two": {
        "exercise": ">>> import ngml\n>>> def g(z): return 0\n"
        ">>> verdict = ngml.check.exercise('logistic.sigmoid', g)",
        "moves": FIRST_EDITION["one"]["moves"],
    },
}


def publish(edition, source, built):
    """Build a small book beside the real one, always at the same address."""
    source.mkdir()
    pages = {"index": f"Book\n====\n\n.. toctree::\n\n{indent(chr(10).join(edition), '   ')}\n"}
    for name, examples in edition.items():
        blocks = [f".. example::\n\n{indent(code, '   ')}\n" for code in examples.values()]
        pages[name] = "\n".join([f"{name}\n====\n", *blocks])
    for name, text in pages.items():
        (source / f"{name}.rst").write_text(text)
    (source / "runtime").mkdir()  # These tests run no Python in the page.
    options = ["-q", "-W", "-E", "-c", DOCS, "-D", f"runtime={source / 'runtime'}"]
    subprocess.run([sys.executable, "-m", "sphinx", *options, source, built / "small"], check=True)


def press(example, name):
    example.get_by_role("button", name=name, exact=True).press("Enter")


def write(example, code):
    """Without waiting for Python."""
    press(example, "Edit and run")
    example.get_by_role("textbox").fill(code)


def test_work_survives_a_reload_a_change_of_chapter_and_a_reset(visit, solution):
    page = visit()
    page.goto("/site/chapters/cost.html")
    exercise, ticks = page.locator(EXERCISE), page.locator(".sidebar-tree a:has(.tick)")
    editor, badge = exercise.get_by_role("textbox"), exercise.get_by_text("✓ Solved")
    press(exercise, "Edit and run")
    expect(exercise.get_by_role("status")).to_contain_text("Done")
    expect(exercise.locator(".live pre")).to_contain_text("not right yet")
    expect(exercise.locator(".live pre")).to_have_css("white-space", "pre-wrap")
    expect(badge).to_be_hidden()
    editor.fill(solution)
    editor.press("Control+Enter")
    expect(badge).to_be_visible()

    page.reload()
    expect(editor).to_have_value(solution)
    page.locator(".next-page").click()
    expect(page.locator(EXERCISE)).to_have_count(0)
    expect(ticks).to_contain_text("Hypothesis and cost")
    ticks.click()
    expect(editor).to_have_value(solution)
    expect(badge).to_be_visible()

    press(exercise, "Reset")
    expect(exercise.get_by_text("your code here")).to_be_visible()
    expect(ticks).to_have_count(0)
    page.reload()
    press(exercise, "Undo reset")
    expect(editor).to_have_value(solution)
    expect(ticks).to_have_count(1)


def test_two_tabs_keep_up_with_each_other(visit_in_chromium):
    page = visit_in_chromium()
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/site/playground.html")
    write(page.locator(".example").first, "x = 'typed, and never run'")
    expect(other.locator(".example textarea").first).to_have_value("x = 'typed, and never run'")


def test_work_of_version_1_finds_its_examples_in_a_rebuilt_book(visit_in_chromium, built, tmp_path):
    publish(SECOND_EDITION, tmp_path / "source", built)
    page = visit_in_chromium()
    page.goto("/small/index.html")
    foreign = {"ngml-work:one:later": '{"version": 2}', "ngml-work:one:cut": '{"version": 1, "co'}
    page.evaluate(STORE, {key: json.dumps(record) for key, record in WORK_1.items()} | foreign)

    page.reload()
    expect(page.locator(".stray pre")).to_have_text(["# page dropped"])
    expect(page.locator(".sidebar-tree a:has(.tick)")).to_have_text(["two✓"])
    page.get_by_role("button", name="Discard").click()
    for name, examples in SECOND_EDITION.items():
        page.goto(f"/small/{name}.html")
        for box, example in zip(page.locator(".example").all(), examples, strict=True):
            edit = "" if example in ("new", "look-alike") else f"# {example}"
            expect(box.locator("textarea")).to_have_value(edit)
        expect(page.locator(".stray pre")).to_have_text(["# dropped"] if name == "one" else [])

    page.locator("textarea").last.fill("# edited again")
    page.reload()
    expect(page.locator("textarea").last).to_have_value("# edited again")
    stored = page.evaluate("({ ...localStorage })")
    assert foreign.items() <= stored.items()
    assert len(stored) == len(foreign) + len(WORK_1) - 1  # one was discarded, and none doubled


@pytest.mark.parametrize(
    "refusal",
    [
        """Object.defineProperty(window, "localStorage", {
             configurable: true, get() { throw new DOMException("Denied", "SecurityError") } })""",
        """Storage.prototype.setItem = (key) => {
             if (key.startsWith("ngml")) throw new DOMException("Full", "QuotaExceededError") }""",
    ],
    ids=["denied", "full"],
)
def test_the_page_works_where_storage_is_refused(visit_in_chromium, refusal):
    page = visit_in_chromium()
    page.add_init_script(refusal)
    page.goto("/site/playground.html")
    example = page.locator(".example").first
    write(example, "6 * 7")
    expect(example.get_by_text("will not keep your edits")).to_be_visible()
    press(example, "Reset")
    press(example, "Undo reset")
    expect(example.get_by_role("textbox")).to_have_value("6 * 7")
    page.goto("/site/search.html?q=sigmoid")
    expect(page.locator("ul.search a").first).to_be_visible()

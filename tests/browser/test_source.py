"""A reader changes the source in the page, and the page follows."""

import json
from pathlib import Path

from playwright.sync_api import expect

COST = '[data-key="source-ngml.regression.cost"]'
GAUSSIAN = '[data-key="source-ngml.kernels.Gaussian"]'


def press(box, name):
    box.get_by_role("button", name=name, exact=True).press("Enter")


def change(box, old, new):
    editor = box.get_by_role("textbox")
    assert old in editor.input_value()
    editor.fill(editor.input_value().replace(old, new))


def run(box, outcome="Done"):
    press(box, "Run")
    expect(box.get_by_role("status")).to_contain_text(outcome)
    return box.locator(".live")


def example(page, code):
    return page.locator(f".example[data-code*='{code}']").first


def drawing(figure):
    return figure.locator("path").evaluate_all("all => all.map((path) => path.getAttribute('d'))")


def test_an_edited_cost_reaches_the_page_outlives_a_reload_and_resets(visit_in_chromium, solution):
    page = visit_in_chromium()
    page.goto("/site/chapters/cost.html")
    box, worked = page.locator(COST), example(page, "explain.cost([2, 2]")
    outlier = example(page, "[1, 2, 3, 4, 15]")
    books = drawing(outlier.locator(".output-figure"))
    press(box, "Edit")
    change(box, "errors.dot(errors)", "sum(map(abs, errors))")
    expect(worked.locator(".note:visible")).to_contain_text("the book's output, without your edits")
    expect(run(box)).to_contain_text("Expected:\n7/4\nYours gives:\n3/4")  # (2 + 3 + 1 + 0) / 8
    expect(worked.locator(".live .output-text")).to_have_text("3/4")
    expect(worked.locator(".live .output-working")).to_contain_text("its code differs")
    expect(worked.locator(".note:visible")).to_have_text("Run on your version of cost.")
    expect(worked.locator(".go")).to_be_hidden()
    assert drawing(outlier.locator(".live .output-figure")) != books

    exercise = page.locator('[data-exercise="regression.cost"]')  # The tutor is not misled.
    press(exercise, "Edit and run")
    exercise.get_by_role("textbox").fill(solution)
    expect(run(exercise)).to_contain_text("is right")

    page.reload()
    expect(box.get_by_role("textbox")).to_be_visible()
    press(worked, "Edit and run")
    expect(worked.locator(".live .output-text")).to_have_text("3/4")
    press(box, "Reset")
    expect(worked.locator(".note:visible")).to_contain_text("the source has changed")
    expect(run(worked).locator(".output-text")).to_have_text("7/4")
    expect(outlier.locator(".output-figure")).to_be_visible()
    expect(outlier.locator(".note:visible")).to_have_count(0)


def test_an_edited_gaussian_reaches_the_models_and_their_figures(visit_in_chromium):
    page = visit_in_chromium()
    page.goto("/site/chapters/kernels.html")
    box, later = page.locator(GAUSSIAN), example(page, "Kernel trick, σ")
    books = drawing(later.locator(".output-figure"))
    press(box, "Edit")
    change(box, "@dataclass", "from math import sqrt\n@dataclass")
    change(box, "factor * d * d", "factor * sqrt(d * d)")
    run(box)
    assert drawing(later.locator(".live .output-figure")) != books
    expect(example(page, "in (0, 0.1, 1, 2)").locator(".live")).to_contain_text("0.819")  # e^−0.2
    press(box, "Reset")
    expect(page.locator(".live .output")).to_have_count(0)
    assert drawing(later.locator(".output-figure")) == books


def test_write_it_yourself(page):
    page.goto("/site/chapters/cost.html")
    box = page.locator(COST)
    press(box, "Write it yourself")
    task = box.get_by_role("textbox").input_value()
    assert "J(θ) = 1/(2m)" in task and ">>> print(cost(" in task and "errors.dot" not in task
    expect(run(box, "Fix that error")).to_contain_text("Yours raises:\nNotImplementedError")
    change(box, "raise NotImplementedError", "e = X.with_ones @ theta - y\n    return (")
    run(box, "SyntaxError")
    change(box, "return (", "return divide(e.dot(e) + penalty(theta, lam), 2 * len(y))")
    expect(run(box)).to_have_text("Its doctests pass (2 in all).")
    press(box, "Reset")


def test_an_experiments_button_gives_the_books_outcome(page):
    for chapter in "descent", "training":
        page.goto(f"/site/chapters/{chapter}.html")
        for experiment in page.locator(".experiment").all():
            press(experiment, "Make the change and run")
            expect(experiment.get_by_role("status")).to_contain_text("Done")
            printed = [experiment.locator(f"{part} pre") for part in (".live", ".changed-output")]
            assert printed[0].all_text_contents() == printed[1].all_text_contents()
        press(experiment, "Undo the change")
        expect(page.locator(".source.editing")).to_have_count(0)
        expect(page.get_by_role("button", name="Undo reset")).to_have_count(0)


def test_no_typed_work_is_lost_to_reset_in_any_tab(visit_in_chromium):
    page = visit_in_chromium()
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/site/chapters/cost.html")
    box = page.locator(COST)
    for text in "# first", "# second":
        press(box, "Edit")
        box.get_by_role("textbox").fill(text)
        press(box, "Reset")
    press(box, "Edit")
    box.get_by_role("textbox").fill("# third")
    editor = other.locator(COST).get_by_role("textbox")
    expect(editor).to_have_value("# third")
    for text in "# second", "# first", "# third":
        press(other.locator(COST), "Earlier edit")
        expect(editor).to_have_value(text)


def test_kept_work_of_each_version_opens_whole(visit_in_chromium):
    sample = json.loads((Path(__file__).parent / "samples" / "work-2.json").read_text())
    page = visit_in_chromium()
    page.goto("/site/chapters/cost.html")
    exercise = page.locator('[data-exercise="regression.cost"]')
    old = {"version": 1, "page": "chapters/cost", "id": "0", "original": "", "others": []}
    old |= {
        "exercise": "regression.cost",
        "code": "# old",
        "solved": True,
        "reset": True,
        "time": 1,
    }
    for key, record in (sample | {"ngml-work:chapters/cost:0": old}).items():
        page.evaluate("(item) => localStorage.setItem(...item)", [key, json.dumps(record)])
    page.reload()
    expect(page.locator(COST).get_by_role("textbox")).to_have_value("# in use")
    press(page.locator(COST), "Earlier edit")
    expect(page.locator(COST).get_by_role("textbox")).to_have_value("# set aside")
    press(exercise, "Undo reset")
    expect(exercise.get_by_role("textbox")).to_have_value("# old")
    expect(exercise.get_by_text("✓ Solved")).to_be_visible()


def test_tab_indents_and_escape_lets_it_leave(page):
    page.goto("/site/chapters/cost.html")
    box = page.locator(COST)
    press(box, "Edit")
    editor = box.get_by_role("textbox")
    editor.fill("a\nb")
    for key, text in [("Tab", "a\nb    "), ("Control+a", None), ("Tab", "    a\n    b    ")]:
        editor.press(key)
        expect(editor).to_have_value(text or editor.input_value())
    editor.press("Shift+Tab")
    expect(editor).to_have_value("a\nb    ")
    expect(box.get_by_text("press Escape and then Tab")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(box.get_by_role("button", name="Run", exact=True)).to_be_focused()
    press(box, "Reset")

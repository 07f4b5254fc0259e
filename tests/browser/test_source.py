"""A reader changes the source in the page, and the page follows."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from reader import COST, HYPOTHESIS, change, code_in, expect_code, press, write

GAUSSIAN = '[data-key="source-ngml.kernels.Gaussian"]'


@pytest.fixture
def cost_page(page):
    """If the test before was on this chapter too, Python is still loaded."""
    if not page.url.endswith("/cost.html"):
        page.goto("/site/chapters/cost.html")
    return page


def run(box, outcome="Done"):
    press(box, "Run")
    expect(box.get_by_role("status")).to_contain_text(outcome)
    return box.locator(".live")


def example(page, code):
    return page.locator(f".example[data-code*='{code}']").first


def try_code(box, code):
    press(box, "Edit and run")
    expect(box.get_by_role("status")).to_contain_text("Done")
    write(box, code)
    return run(box)


def drawing(figure):
    return figure.locator("path").evaluate_all("all => all.map((path) => path.getAttribute('d'))")


def test_an_edited_cost_reaches_examples_and_figures_but_no_mark(visit_in_chromium, solution):
    page = visit_in_chromium()
    page.goto("/site/chapters/cost.html")
    box, worked = page.locator(COST), example(page, "explain.cost([2, 2]")
    rings = example(page, "plot.contour(x, y)")
    books = drawing(rings.locator(".output-figure"))
    press(box, "Edit")
    expect(box.get_by_text("Edited", exact=True)).to_be_hidden()
    change(box, "error * error", "abs(error)")
    expect(box.get_by_text("Edited", exact=True)).to_be_visible()
    expect(worked.locator(".note:visible")).to_contain_text("the book's output, without your edits")
    expect(run(box)).to_contain_text("Expected:\n7/4\nYours gives:\n3/4")  # (2 + 3 + 1 + 0) / 8
    expect(worked.locator(".live .output-text")).to_have_text("3/4")
    expect(worked.locator(".note:visible")).to_contain_text("your version of regression.cost")
    expect(worked.locator(".go")).to_be_hidden()
    assert drawing(rings.locator(".live .output-figure")) != books

    expect(worked.locator(".note:visible")).to_contain_text("keeps to the book's formulas")

    asked = "import ngml\nngml.practice.problem('cost', seed=1).check('17/4')"
    expect(try_code(example(page, "for theta in"), asked)).to_contain_text("That is right")

    press(page.locator(HYPOTHESIS), "Edit")  # A solution may call the library.
    change(page.locator(HYPOTHESIS), "h = theta[0]", "h = 0")
    own = "theta[0] + sum(t * a for t, a in zip(theta[1:], x))"
    code = solution.replace(own, "regression.hypothesis(theta, x)")
    exercise = page.locator("[data-exercise]")
    expect(try_code(exercise, code)).to_contain_text("is right")
    expect(exercise.locator(".note:visible")).to_contain_text("the book's source")

    press(page.locator(".edits"), "Put them aside")
    expect(page.locator(".edits")).to_be_hidden()
    expect(worked.locator(".go")).to_be_visible()
    assert drawing(rings.locator(".output-figure")) == books


def test_a_float_in_the_place_of_a_fraction_is_said_to_be_equal(cost_page):
    page = cost_page
    box = page.locator(COST)
    press(box, "Edit")
    exact = "divide(sum_of_squares + penalty(theta, lam), 2 * m)"
    change(box, exact, "(sum_of_squares + penalty(theta, lam)) / (2 * m)")
    shown = run(box)
    expect(shown.locator(".output-right")).to_contain_text("1.75 The two are equal")
    expect(shown.locator(".output-wrong")).to_have_count(0)
    change(box, "(2 * m)", "(2.0001 * m)")
    expect(run(box).locator(".output-wrong")).to_contain_text("Expected: 7/4")

    worked = example(page, "explain.cost([2, 2]")
    press(worked, "Edit and run")
    expect(worked.get_by_role("status")).to_contain_text("Done")
    write(worked, "explain.cost([2, 2], x, y)")
    expect(run(worked).locator(".output-working")).to_be_visible()
    expect(worked.locator(".note:visible")).not_to_contain_text("your version")
    press(worked, "Reset")
    press(box, "Reset")


def test_a_mistake_in_an_edit_is_explained(cost_page):
    page = cost_page
    box = page.locator(COST)
    press(box, "Edit")
    code = code_in(box)
    for old, new, facts in [
        ("len(y)", "len(y", ["line 3", "never closed", "m = len(y ^"]),
        ("    return", "return", ["line 6", "outside function"]),
        ("def cost", "def my_cost", ["does not define cost"]),
        ("return divide", "divide", ["cost has no return", "line 6"]),
        ("return divide", "if lam: return divide", ["None", "return missing"]),
        ("len(y)", "len(why)", ["NameError", "m = len(why)"]),
    ]:
        write(box, code.replace(old, new))
        press(box, "Run")
        for fact in facts:
            expect(box.locator(".live")).to_contain_text(fact)
        expect(box.get_by_role("button", name="Run", exact=True)).to_be_visible()
    write(box, code.replace("m = len(y)", "m = –len(“ab”) * −2  # “four”"))
    press(example(page, "explain.cost([2, 2]"), "Edit and run")
    expect(example(page, "explain.cost([2, 2]").locator(".live .output-text")).to_have_text("7/4")

    press(box, "Write it yourself")
    task = code_in(box)
    assert "J(θ) = 1/(2m)" in task and ">>> print(cost(" in task and "errors =" not in task
    expect(run(box)).to_contain_text("Yours raises:\nNotImplementedError")

    write(box, code.replace("m = len(y)", "while True: pass"))
    press(box, "Run")
    expect(box.get_by_role("status")).to_contain_text("Running")
    expect(box.get_by_text("press Stop")).to_be_visible()
    press(box, "Stop")
    expect(box.get_by_text("press Stop")).to_be_hidden()
    press(box, "Reset")


def test_other_pages_name_an_edit_and_use_it_when_asked(visit_in_chromium):
    page = visit_in_chromium(viewport={"width": 390, "height": 844})
    page.goto("/site/chapters/kernels.html")
    press(page.locator(GAUSSIAN), "Edit")
    change(page.locator(GAUSSIAN), "@dataclass", "from math import sqrt\n@dataclass")
    change(page.locator(GAUSSIAN), "-d * d", "-sqrt(d * d)")
    # Both these chapters quote svm.cost. The second leaves it alone, and must not undo the first.
    for chapter, name, old, new in [
        ("margin", "cost1", "return finite(C *", "return finite(2 * C *"),
        ("training", "cost", "def hinge_slope", "def hinge_slope  "),
    ]:
        page.goto(f"/site/chapters/{chapter}.html")
        box = page.locator(f'[data-key="source-ngml.svm.hinge.{name}"]')
        press(box, "Edit")
        change(box, old, new)

    bar = page.locator(".edits")
    page.goto("/site/api/svm.html")
    expect(bar).to_be_in_viewport()
    expect(bar).to_contain_text("Gaussian, svm.cost, svm.hinge_slope")
    page.goto("/site/playground.html")
    expect(bar).to_contain_text("not in use here")
    box, figure = page.locator(".example").first, page.locator(".playground .output-figure").last
    books = drawing(figure)
    code = "from ngml import kernels, svm\n"
    code += "round(kernels.Gaussian(1)([0], [4]), 3), int(svm.cost([0, 0], [1], [1], C=1))"
    expect(try_code(box, code)).to_have_text("(0.0, 1)")
    press(bar, "Use them here")
    expect(run(box)).to_have_text("(0.135, 2)")  # e^−2
    assert drawing(figure) != books
    press(bar, "Put them aside")
    expect(bar).to_be_hidden()

    page.goto("/site/chapters/kernels.html")
    press(page.locator(GAUSSIAN), "Bring back your edit")
    assert "sqrt(d * d)" in code_in(page.locator(GAUSSIAN))


def test_no_typed_work_is_lost_to_reset_in_any_tab(visit_in_chromium):
    page = visit_in_chromium()
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/site/chapters/cost.html")
    box = page.locator(COST)
    for text in "# first", "# second":
        press(box, "Edit")
        write(box, text)
        press(box, "Reset")
    press(box, "Edit")
    write(box, "# third")
    expect_code(other.locator(COST), "# third")
    for text in "# second", "# first", "# third":
        press(other.locator(COST), "Earlier edit")
        expect_code(other.locator(COST), text)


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
    press(page.locator(COST), "Use it anyway")
    expect_code(page.locator(COST), "# in use")
    press(page.locator(COST), "Earlier edit")
    expect_code(page.locator(COST), "# set aside")
    press(exercise, "Bring back your edit")
    expect_code(exercise, "# old")
    expect(exercise.get_by_text("✓ Solved")).to_be_visible()


def test_an_example_that_lacks_a_variable_names_the_first_error(page):
    page.goto("/site/chapters/descent.html")
    box = page.locator('[data-key="source-ngml.optimize.descent.descend"]')
    press(box, "Edit")
    change(box, "theta - alpha(k) * gradient(theta)", "theta - alpha(k) * gradient(theta) / 0")
    run(box)
    errors = page.locator(".live .output-error", has_text="NameError").all_text_contents()
    assert errors
    assert all("an example above ended in this error:\nZeroDivisionError" in e for e in errors)
    press(box, "Reset")


def test_an_edit_runs_on_a_page_with_no_examples(page):
    page.goto("/site/solvers.html")
    box = page.locator(".source[data-key]").last
    press(box, "Edit")
    change(box, "0.995", "0.99")
    run(box, "Done. This page has no examples")
    press(box, "Reset")

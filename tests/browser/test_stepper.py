"""The stepper goes both ways by mouse, touch and keys, in the book and as a saved file."""

import subprocess
import sys
from html import escape
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ngml import KernelSVM, LinearRegression, Matrix, data, explain, regression

DOCS = Path(__file__).resolve().parents[2] / "docs"
X, Y = [0, 1, 2, 3], [4, 7, 7, 8]
KEYS = {"Over": "Shift+ArrowRight", "Back": "ArrowLeft"}
ERRORS = "[-2, -3, -1, 0]"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def show(browser, tmp_path):
    """Opens a trace's saved file, or any HTML. The page must log no error, and fetch nothing."""
    faults, contexts = [], []

    def open_page(content, **options):
        file = tmp_path / "stepper.html"
        file.write_text(content, "utf-8") if isinstance(content, str) else content.save(file)
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url == file.as_uri() or faults.append(request))
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def cost_trace():
    return explain.trace(regression.cost, [2, 2], X, Y)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cells(page, name):
    return page.locator(f'[data-name="{name}"] td')


def value(page, name):
    return page.locator(f'[data-name="{name}"] .text')


def is_step(page, number):
    """A negative number counts from the end of the cost's trace."""
    count = len(cost_trace().steps)
    expect(page.locator(".count")).to_have_text(f"Step {number % (count + 1)} of {count}")


def is_at(page, text, function="cost"):
    expect(page.locator(".lit")).to_contain_text(text)
    expect(page.locator(".stack [aria-current=true]")).to_have_text(function)


@pytest.mark.parametrize("means", ["mouse", "touch", "keys"])
def test_three_steps_forwards_show_the_errors_and_one_back_hides_them(show, means):
    page = show(cost_trace(), **(PHONE if means == "touch" else {}))
    page.keyboard.press("Tab")
    move = {
        "mouse": lambda name: button(page, name).click(),
        "touch": lambda name: button(page, name).tap(),
        "keys": lambda name: page.keyboard.press(KEYS[name]),
    }[means]
    place = button(page, "Step").bounding_box()
    for _ in range(3):
        move("Over")
    is_at(page, "sum_of_squares =")
    expect(value(page, "errors")).to_have_text(ERRORS)
    expect(page.locator(".changed > b")).to_have_text(["errors"])
    assert button(page, "Step").bounding_box() == place
    move("Back")
    is_at(page, "return finite(h)", "hypothesis")
    expect(value(page, "errors")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_into_over_and_out_of_a_call(show):
    page = show(cost_trace())
    for _ in range(4):
        button(page, "Over").click()
    is_at(page, "return divide(")
    button(page, "Step").click()
    is_at(page, "return sum(", "penalty")
    button(page, "cost").click()
    is_at(page, "return divide(")
    expect(value(page, "errors")).to_have_text(ERRORS)
    page.keyboard.press("ArrowRight")  # The focused button is replaced, and the keys still work.
    expect(page.locator(".outcome")).to_have_text("returns 0")
    page.keyboard.press("ArrowLeft")
    button(page, "Out").click()
    expect(page.locator(".outcome")).to_have_text("returns 0")
    button(page, "Out").click()
    expect(page.locator(".outcome")).to_have_text("returns 7/4")
    expect(button(page, "Step")).to_be_disabled()
    page.keyboard.press("Shift+ArrowLeft")
    is_step(page, -4)
    button(page, "Over").click()
    is_step(page, -1)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowLeft")
    is_step(page, 1)


def test_the_slider_follows_mouse_finger_and_keys(show):
    page = show(cost_trace(), **PHONE)
    slider = page.get_by_role("slider")
    box = slider.bounding_box()
    slider.tap(position={"x": box["width"] - 2, "y": 20})
    is_step(page, -1)
    slider.press("ArrowLeft")
    is_step(page, -2)
    slider.drag_to(slider, target_position={"x": 2, "y": 20})
    is_step(page, 1)


def test_only_the_entries_that_changed_are_marked(show):
    def change():
        rows = [[1, 2], [3, 4]]
        rows[1][0] = 0

    page = show(explain.trace(change))
    page.get_by_role("slider").press("End")
    expect(cells(page, "rows")).to_have_text(["1", "2", "0", "4"])
    expect(page.locator(".variables mark")).to_have_text(["0"])


def test_a_whole_fit_says_what_it_leaves_out_and_fits_a_phone(show):
    run = explain.trace(LinearRegression("descent").fit, X, Y)
    page = show(run, **PHONE)
    for k, step in enumerate(run.steps):
        if step.folded or k % 5 == 0:
            page.get_by_role("slider").fill(str(k))
            expect(page.locator(".lit").first).to_be_in_viewport(ratio=0.9)
            expect(page.locator(".news")).to_contain_text(step.folded)
    assert page.locator(".stepper").bounding_box()["height"] <= PHONE["viewport"]["height"]


def test_over_follows_a_generator_and_a_click_finds_a_lines_next_run(show):
    page = show(explain.trace(KernelSVM().fit, *data.moons(30)))
    while "smo" not in page.locator(".stack button").all_inner_texts():
        page.keyboard.press("ArrowRight")  # with no click first
    button(page, "Out").click()
    expect(page.locator(".news")).to_contain_text("smo pauses")
    button(page, "Over").click()
    expect(page.locator(".news")).to_contain_text("smo resumes")
    visited = []
    for _ in range(3):
        page.locator(".line", has_text="w[i] += amount").click()
        is_at(page, "w[i] += amount", "smo")
        visited.append(page.locator(".count").inner_text())
    assert visited[0] == visited[2] != visited[1]
    page.keyboard.press("End")
    is_at(page, "return self", "fit")


def test_users_text_stays_text(show):
    text = "</script><img src=x onerror=alert(1)>'\"&amp;<!--"

    def fail(word, table):
        raise ValueError(word)  # </script><img src=x>

    page = show(explain.trace(fail, text, [[text]]))
    button(page, "Step").click()
    expect(page.locator('[data-name="word"] .text')).to_have_text(repr(text))
    expect(cells(page, "table")).to_have_text([repr(text)])
    expect(page.locator(".lit")).to_contain_text("# </script><img src=x>")
    expect(page.locator(".note")).to_have_text(f"The call raised ValueError: {text}")
    expect(page.locator("img")).to_have_count(0)


def test_steppers_on_one_page_and_in_a_frame_are_independent(show):
    first, second = (t._repr_html_() for t in (cost_trace(), explain.trace(Matrix([[2]]).rank)))
    frame = f'<iframe sandbox="allow-scripts" srcdoc="{escape(first)}"></iframe>'
    page = show(f'<meta charset="utf-8">{first}{second}{frame}')
    button(page, "Step").last.click()
    page.keyboard.press("ArrowRight")
    assert [text.split()[1] for text in page.locator(".count").all_inner_texts()] == ["1", "3"]
    button(page.frame_locator("iframe"), "Step").click()
    is_at(page.frame_locator("iframe"), "m = len(y)")


def test_without_scripts_or_steps_or_source_it_says_what_it_can(show):
    page = show(cost_trace(), java_script_enabled=False)
    expect(page.get_by_text("m = len(y)")).to_be_visible()
    expect(show(explain.trace(len, "abc")).get_by_text("The call returned 3")).to_be_visible()
    is_at(show(explain.trace(exec, "a = 1", {})), "no source", "top level")


def test_the_plain_book_has_a_stepper_that_works_from_a_file(page, built):
    page.goto((built / "plain" / "chapters" / "cost.html").as_uri())
    for _ in range(3):
        button(page, "Over").click()
    expect(value(page, "errors")).to_have_text(ERRORS)
    page.keyboard.press("Shift+ArrowLeft")
    is_at(page, "errors = [")


FAULTY = """
Faults
======

.. stepper::

   from ngml import explain, regression
   explain.trace(regression.cost, [2], [0, 1], [4, 7])

.. stepper::

   from ngml import explain
   explain.trace(len, [0, 1])

.. stepper::

   6 * 7
"""


def test_a_stepper_that_is_wrong_fails_the_build(tmp_path):
    (tmp_path / "index.rst").write_text(FAULTY)
    command = [sys.executable, "-m", "sphinx", "-q", "-W", "-c", DOCS, tmp_path, tmp_path / "html"]
    build = subprocess.run(command, capture_output=True, text=True)
    assert build.returncode == 1
    for fault in ("ShapeError", "has no steps", "must call explain.trace"):
        assert fault in build.stderr


def test_each_chapter_has_a_stepper_that_reaches_its_result(page, built):
    for chapter in sorted((built / "plain" / "chapters").glob("*.html")):
        page.goto(chapter.as_uri())
        page.get_by_role("slider", name="Step", exact=True).first.press("End")
        ending = "yields" if chapter.stem == "descent" else "returns"  # descend has no end
        expect(page.locator(".outcome")).to_contain_text(ending)


def test_the_descent_chapter_shows_its_own_function_and_over_stays_in_the_loop(page, built):
    page.goto((built / "plain" / "chapters" / "descent.html").as_uri())
    for _ in range(5):
        button(page, "Step").click()
    is_at(page, "return regression.gradient(theta,", "gradient")
    page.keyboard.press("Home")
    for _ in range(4):
        button(page, "Over").click()
    is_at(page, "theta = theta - alpha(k) * gradient(theta)", "descend")
    button(page, "Over").click()
    is_at(page, "for k in count():", "descend")


def test_a_change_out_of_sight_is_marked_and_a_doubt_is_not(show):
    def change(v, items):
        v[12] = 5
        next(items)
        del v

    page = show(explain.trace(change, [0] * 20, iter([1, 2])))
    button(page, "Step").click()
    expect(page.locator('.changed[data-name="v"] mark')).to_have_text("v[12] = 5")
    button(page, "Step").click()
    expect(page.locator('[data-name="items"]')).to_contain_text("cannot tell")
    expect(page.locator(".changed")).to_have_count(0)
    button(page, "Step").click()
    expect(page.locator(".changed")).to_have_text("v is deleted")

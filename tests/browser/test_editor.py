"""The code boxes are a real editor, which loads only when it is wanted."""

import pytest
from playwright.sync_api import expect
from reader import COST, PHONE, code_in, expect_code, press, write

COLOUR = "(node) => getComputedStyle(node).color"


def test_a_chapter_that_is_only_read_loads_neither_the_editor_nor_python(visit_in_chromium):
    page = visit_in_chromium()
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto("/site/chapters/descent.html")
    expect(page.get_by_role("button", name="Edit and run").first).to_be_visible()
    page.get_by_text("The worked solution").first.click()
    page.keyboard.press("End")
    page.wait_for_load_state("networkidle")
    runtime = [url.partition("/runtime/")[2] for url in asked if "/runtime/" in url]
    assert [name.partition("-")[0] for name in runtime] == ["start", "main"]
    assert not page.workers


def test_the_keys_indent_undo_and_leave(visit):
    page = visit()
    page.goto("/site/chapters/cost.html")
    box = page.locator(COST)
    box.get_by_role("button", name="Edit", exact=True).click()
    expect(box.get_by_role("textbox")).to_be_focused()
    original = code_in(box)
    page.keyboard.press("Control+a")
    page.keyboard.type("if a:\nb")
    expect_code(box, "if a:\n    b")
    for key, code in [
        ("Tab", "if a:\n    b    "),
        ("Control+a", "if a:\n    b    "),
        ("Tab", "    if a:\n        b    "),
        ("Shift+Tab", "if a:\n    b    "),
    ]:
        page.keyboard.press(key)
        expect_code(box, code)
    for _ in range(12):
        page.keyboard.press("Control+z")
    expect_code(box, original)
    expect(box.get_by_text("Edited", exact=True)).to_be_hidden()

    expect(box.get_by_text("press Escape and then Tab")).to_be_visible()
    run = box.get_by_role("button", name="Run", exact=True)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(run).to_be_focused()
    page.keyboard.press("Shift+Tab")  # Someone who is only passing through is not held up.
    expect(box.get_by_role("textbox")).to_be_focused()
    page.keyboard.press("Tab")
    expect(run).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_code_keeps_its_colours_and_gains_line_numbers(visit_in_chromium, scheme):
    page = visit_in_chromium(color_scheme=scheme, **PHONE)
    page.goto("/site/chapters/cost.html")
    box = page.locator(COST)
    words = ["def", "cost", "2"]
    books = [box.get_by_text(word, exact=True).first.evaluate(COLOUR) for word in words]
    box.get_by_role("button", name="Edit", exact=True).tap()
    editor = box.get_by_role("textbox")
    assert [editor.get_by_text(word, exact=True).first.evaluate(COLOUR) for word in words] == books
    assert len(set(books)) > 1
    expect(box.locator(".cm-gutterElement:visible")).to_have_text(list("123456"))
    assert editor.evaluate("(node) => parseFloat(getComputedStyle(node).fontSize)") >= 16
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_edit_and_run_puts_the_cursor_in_the_box_and_exercises_stand_apart(visit_in_chromium):
    page = visit_in_chromium()
    page.goto("/site/chapters/many-variables.html")
    first, second = page.locator("[data-exercise]").all()
    second.get_by_role("button", name="Edit and run").click()
    expect(second.get_by_role("textbox")).to_be_focused()
    expect(second.get_by_role("status")).to_contain_text("Done")
    press(first, "Edit and run")
    write(first, "# still thinking")
    page.locator(".practice").first.get_by_role("textbox").first.press("7")
    expect(first).to_contain_text("Out of date")
    expect(page.locator(".example.stale")).to_have_count(1)

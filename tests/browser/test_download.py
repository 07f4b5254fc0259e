"""A download of Python that fails is reported, and the next action tries again."""

import threading
from pathlib import Path

from playwright.sync_api import expect
from reader import COST, code_in, press

WASM = "pyodide.asm.wasm"


def refuse(handler):
    handler.send_error(503)


def lose(handler):
    handler.send_error(404)


def send_as_text(handler):
    handler.guess_type = lambda path: "text/plain"
    handler.send_file()


def send_start(handler, says_so=False):
    """Only the first megabyte. If the header admits as much, the browser will cache it as whole."""
    whole = Path(handler.translate_path(handler.path)).read_bytes()
    handler.send_response(200)
    handler.send_header("Content-Type", handler.guess_type(handler.path))
    handler.send_header("Content-Length", 10**6 if says_so else len(whole))
    handler.end_headers()
    handler.wfile.write(whole[: 10**6])


def test_a_failed_download_is_reported_and_tried_again(visit, spoiled):
    page = visit(logs_errors=True)
    page.goto("/site/playground.html")
    example, descent = page.locator(".example").first, page.locator(".playground").first

    for fault in (refuse, send_start, lambda handler: send_start(handler, says_so=True)):
        spoiled[WASM] = fault
        example.locator(".controls button").first.press("Enter")
        expect(example.get_by_role("status")).to_contain_text("Python could not be loaded")
    descent.get_by_role("slider", name="α").press("Home")
    expect(descent.get_by_role("status")).to_contain_text("Python could not be loaded")
    expect(descent.locator(".outputs.stale")).to_have_count(1)

    spoiled.clear()
    descent.get_by_role("slider", name="α").press("End")
    expect(descent.locator(".output-text")).to_contain_text("Diverging")
    expect(descent.get_by_role("status")).to_be_empty()


def test_a_download_that_stalls_is_given_up(visit_in_chromium, spoiled):
    page, over = visit_in_chromium(logs_errors=True), threading.Event()
    spoiled[WASM] = lambda handler: over.wait(120)
    page.clock.install()
    page.goto("/site/playground.html")
    example = page.locator(".example").first
    example.get_by_role("button", name="Edit and run").click()
    expect(example.get_by_role("status")).to_contain_text("of 13 MB")
    page.clock.fast_forward("01:01")
    expect(example.get_by_role("status")).to_contain_text("download has stalled")
    over.set()


def test_a_script_that_does_not_arrive_is_reported(visit_in_chromium, spoiled):
    for fault, fact in (refuse, "Reload"), (send_as_text, "as text/plain"):
        page = visit_in_chromium(logs_errors=True)
        spoiled["main.js"] = fault
        page.goto("/site/chapters/cost.html")
        expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
        expect(page.get_by_role("alert")).to_contain_text(fact)


def test_a_wrong_type_or_a_file_of_an_older_build_is_named(visit_in_chromium, spoiled):
    for name, fault, fact in [
        ("pyodide.mjs", send_as_text, "as text/plain, and must send it as text/javascript"),
        (WASM, send_as_text, f"{WASM} as text/plain, and must send it as application/wasm"),
        ("python.zip", lose, "may have been updated: reload"),
    ]:
        spoiled.clear()
        spoiled[name] = fault
        page = visit_in_chromium(logs_errors=True)
        page.goto("/site/playground.html")
        example = page.locator(".example").first
        press(example, "Edit and run")
        expect(example.get_by_role("status")).to_contain_text(fact)


def test_an_editor_that_does_not_arrive_is_reported_and_tried_again(visit_in_chromium, spoiled):
    page = visit_in_chromium(logs_errors=True)
    spoiled["editor.js"] = refuse
    page.goto("/site/chapters/cost.html")
    box = page.locator(COST)
    press(box, "Edit")
    expect(box.get_by_role("alert")).to_contain_text("editor could not be loaded")
    expect(box.locator(".code-box")).to_contain_text("def cost(")
    spoiled.clear()
    press(box, "Try again")
    assert code_in(box).startswith("def cost(")
    expect(box.get_by_role("textbox")).to_be_focused()

"""What a reader does with a box of the page, and sees in it."""

import time

from playwright.sync_api import expect

COST = '[data-key="source-ngml.regression.cost"]'
HYPOTHESIS = '[data-key="source-ngml.regression.hypothesis"]'
EXERCISE = '[data-exercise="regression.cost"]'
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
STORE = "(items) => Object.entries(items).forEach((item) => localStorage.setItem(...item))"

# The editor draws only the lines that are near the window, so the box is brought into it first.
CODE = r"""async (box) => {
  const editor = box.querySelector(".code-box:not([hidden]) .cm-content");
  if (editor?.querySelector(".cm-gap")) {
    editor.scrollIntoView({ block: "center" });
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  }
  return editor && [...editor.children].map((line) => line.textContent).join("\n");
}"""


def eventually(ask, seconds=120):
    """Its first true answer. The time bounds a hang, and measures nothing."""
    deadline = time.monotonic() + seconds
    while not (answer := ask()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
    return answer


def press(box, name):
    box.get_by_role("button", name=name, exact=True).press("Enter")


def code_in(box):
    """The text in a box's editor, once that is open."""
    expect(box.get_by_role("textbox")).to_be_visible()
    return box.evaluate(CODE)


def expect_code(box, code):
    """The text may still be on its way, as from another tab."""
    deadline = time.monotonic() + 20
    while code_in(box) != code and time.monotonic() < deadline:
        time.sleep(0.05)
    assert code_in(box) == code


def write(box, code):
    """Select all that is in a box's editor, and put the code in its place."""
    box.get_by_role("textbox").press("Control+a")
    box.page.keyboard.insert_text(code)
    expect_code(box, code)


def change(box, old, new):
    code = code_in(box)
    assert old in code
    write(box, code.replace(old, new))


def your_work(page):
    press(page.locator(".sidebar-drawer"), "Your work")
    return page.get_by_role("dialog")


def downloaded(page):
    with page.expect_download() as download:
        press(your_work(page), "Download")
    press(page.get_by_role("dialog"), "Close")
    return download.value.path().read_bytes()


def load(dialog, content):
    with dialog.page.expect_file_chooser() as chooser:
        dialog.get_by_role("button", name="Load a file").click()
    chooser.value.set_files({"name": "w.json", "mimeType": "application/json", "buffer": content})

"""The main path, by pointer and keys alone. Scripts here only look, and scroll."""

import shutil

import drivers
import pytest
from drivers import eventually

TABLE = '.example[data-code*="x, y = [0, 1, 2, 3]"]'
WORKED = '.example[data-code*="explain.cost([2, 2]"]'
COST = '[data-key="source-ngml.regression.cost"]'

BUTTON = """(box, label) => {
  const all = [...document.querySelectorAll(`${box} button`)];
  const button = all.find((button) => button.textContent === label && !button.hidden);
  if (!button) return null;
  button.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
# Where each end of a piece of the code is on the screen.
ENDS = r"""(box, piece) => {
  const editor = document.querySelector(`${box} textarea`), style = getComputedStyle(editor);
  const lines = editor.value.slice(0, editor.value.indexOf(piece)).split("\n");
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `${style.fontSize} ${style.fontFamily}`;
  const ends = [lines.at(-1), lines.at(-1) + piece].map((text) => pen.measureText(text).width);
  editor.scrollIntoView({ block: "center", behavior: "instant" });
  editor.scrollLeft = ends[1] - editor.clientWidth / 2;
  const { x, y } = editor.getBoundingClientRect();
  const left = x + editor.clientLeft + parseFloat(style.paddingLeft) - editor.scrollLeft;
  const down = parseFloat(style.paddingTop) + (lines.length - 0.5) * parseFloat(style.lineHeight);
  return ends.map((end) => [left + end, y + down]);
}"""


@pytest.fixture
def hands(request, tmp_path):
    name, pointer = request.param
    if name == "chromium":
        phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
        page = request.getfixturevalue("visit_in_chromium")(**phone if pointer == "touch" else {})
        yield drivers.Playwright(page, pointer)
    elif name == "firefox":
        program = shutil.which("firefox-esr") or "firefox"
        with drivers.firefox(program, tmp_path, pointer) as driver:
            yield driver
    else:
        with drivers.webkit(pointer) as driver:
            yield driver


def press(hands, box, label):
    hands.click(*eventually(lambda: hands.evaluate(BUTTON, box, label)))


def read(hands, selector, what="innerText"):
    look = "(selector, what) => document.querySelector(selector)?.[what] ?? ''"
    return hands.evaluate(look, selector, what)


def code(hands, box):
    return read(hands, f"{box} textarea", "value")


def run(hands, box, label):
    press(hands, box, label)
    eventually(lambda: "Done" in read(hands, f"{box} [role=status]"))
    return read(hands, f"{box} .live .output-text").strip()


def select(hands, box, piece):
    """A mouse drags over it. A finger puts the cursor before it, and the keys do the rest."""
    start, end = hands.evaluate(ENDS, box, piece)
    if hands.pointer == "mouse":
        return hands.drag(start, end)
    hands.click(*start)
    for _ in piece:
        hands.press("Shift+ArrowRight")


def test_run_an_example_edit_a_formula_and_reload(hands, origin):
    hands.goto(f"{origin}/site/chapters/cost.html")
    hands.evaluate("() => { onclick = (event) => void (document.by = event.pointerType) }")
    assert run(hands, TABLE, "Edit and run") == "[2, 4, 6, 8]"
    assert run(hands, WORKED, "Edit and run") == "7/4"
    assert hands.evaluate("() => document.by") == hands.pointer

    table, worked = code(hands, TABLE), code(hands, WORKED)
    hands.click(*hands.evaluate(ENDS, WORKED, "2], x, y")[0])
    hands.type("1")
    hands.click(*hands.evaluate(ENDS, TABLE, "8]")[0])
    hands.type("2")
    assert code(hands, WORKED) == worked.replace("2], x, y", "12], x, y", 1)
    assert code(hands, TABLE) == table.replace("8]", "28]", 1)
    hands.press(hands.undo)
    assert code(hands, TABLE) == table
    select(hands, WORKED, "12")
    hands.type("1")
    assert run(hands, WORKED, "Run") == "19/4"  # h = 2 + x: (4 + 16 + 9 + 9) / 8

    press(hands, COST, "Edit")
    cost = eventually(lambda: code(hands, COST))
    select(hands, COST, " * m")
    hands.press("Backspace")
    assert code(hands, COST) == cost.replace("2 * m", "2")
    hands.click(*hands.evaluate(ENDS, WORKED, "print")[1])
    hands.press("Control+Enter")
    eventually(lambda: read(hands, f"{WORKED} .live .output-text").strip() == "19")

    hands.reload()
    assert eventually(lambda: code(hands, COST)) == cost.replace("2 * m", "2")
    assert "regression.cost" in read(hands, ".edits")
    press(hands, ".edits", "Put them aside")
    eventually(lambda: hands.evaluate(BUTTON, COST, "Bring back your edit"))

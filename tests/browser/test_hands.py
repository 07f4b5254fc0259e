"""The main path, by pointer and keys alone. Scripts here only look, and scroll."""

import drivers
import pytest
from reader import COST, PHONE, eventually

# Selenium's own WebKit driver makes a call that Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

TABLE = '.example[data-code*="x, y = [0, 1, 2, 3]"]'
WORKED = '.example[data-code*="explain.cost([2, 2]"]'
PRACTICE = "#practice-cost"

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
  const lines = [...document.querySelectorAll(`${box} .cm-line`)];
  const line = lines.find((line) => line.textContent.includes(piece));
  const edge = (index, side) => {
    const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (index >= texts.nextNode().length) index -= texts.currentNode.length;
    const letter = new Range();
    letter.setStart(texts.currentNode, index);
    letter.setEnd(texts.currentNode, index + 1);
    const place = letter.getBoundingClientRect();
    return [place[side], place.top + place.height / 2];
  };
  const start = line.textContent.indexOf(piece), scroller = line.closest(".cm-scroller");
  line.scrollIntoView({ block: "center" });
  const { left, width } = scroller.getBoundingClientRect();
  scroller.scrollLeft += edge(start, "left")[0] - left - width / 2;
  return [edge(start, "left"), edge(start + piece.length - 1, "right")];
}"""
CODE = r"""(box) => {
  const lines = [...document.querySelectorAll(`${box} .cm-line`)];
  return lines.map((line) => line.textContent).join("\n");
}"""
MIDDLE = """(selector) => {
  const node = document.querySelector(selector);
  node.scrollIntoView({ block: "center" });
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


@pytest.fixture
def hands(request):
    name, pointer = request.param
    if name == "chromium":
        options = PHONE if pointer == "touch" else {}
        yield drivers.Playwright(request.getfixturevalue("visit_in_chromium")(**options), pointer)
    elif name == "firefox":
        with drivers.firefox(pointer) as driver:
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
    return eventually(lambda: hands.evaluate(CODE, box))


def expect_code(hands, box, text):
    eventually(lambda: code(hands, box) == text, seconds=20)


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


def test_run_an_example_edit_a_formula_answer_a_problem_and_reload(hands, origin):
    hands.goto(f"{origin}/site/chapters/cost.html")
    hands.evaluate("() => { onclick = (event) => void (document.by = event.pointerType) }")
    assert run(hands, TABLE, "Edit and run") == "[2, 4, 6, 8]"
    assert run(hands, WORKED, "Edit and run") == "7/4"
    assert hands.evaluate("() => document.by") == hands.pointer

    table = code(hands, TABLE)
    worked = code(hands, WORKED)
    hands.click(*hands.evaluate(ENDS, WORKED, "2], x, y")[0])
    hands.type("1")
    hands.click(*hands.evaluate(ENDS, TABLE, "8]")[0])
    hands.type("2")
    expect_code(hands, WORKED, worked.replace("2], x, y", "12], x, y", 1))
    expect_code(hands, TABLE, table.replace("8]", "28]", 1))
    hands.press("Control+z")
    expect_code(hands, TABLE, table)
    select(hands, WORKED, "12")
    hands.type("1")
    assert run(hands, WORKED, "Run") == "19/4"  # h = 2 + x: (4 + 16 + 9 + 9) / 8

    press(hands, COST, "Edit")
    cost = code(hands, COST)
    select(hands, COST, " * m")
    hands.press("Backspace")
    expect_code(hands, COST, cost.replace("2 * m", "2"))
    hands.click(*hands.evaluate(ENDS, WORKED, "print")[1])
    hands.press("Control+Enter")
    eventually(lambda: read(hands, f"{WORKED} .live .output-text").strip() == "19")

    hands.click(*hands.evaluate(MIDDLE, f"{PRACTICE} input"))
    hands.type("17/2")
    press(hands, PRACTICE, "Check")
    eventually(lambda: "not right yet" in read(hands, f"{PRACTICE} [role=status]"))
    hands.click(*hands.evaluate(MIDDLE, f"{PRACTICE} input"))
    hands.press("Control+a")
    hands.type("17/4")  # (16 + 1 + 1 + 16) / 8, whatever has been done to the book's cost
    hands.press("Enter")
    eventually(lambda: "That is right" in read(hands, f"{PRACTICE} [role=status]"))

    hands.reload()
    expect_code(hands, COST, cost.replace("2 * m", "2"))
    assert "regression.cost" in read(hands, ".edits")
    assert "✓ Solved" in read(hands, PRACTICE)
    press(hands, ".edits", "Put them aside")
    eventually(lambda: hands.evaluate(BUTTON, COST, "Bring back your edit"))

"""An experiment is a recorded change: it undoes only what it did, and loses nothing typed."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect
from reader import (
    COST,
    HYPOTHESIS,
    change,
    code_in,
    eventually,
    expect_code,
    press,
    write,
    your_work,
)

GRADIENT = '[data-key="source-ngml.regression.gradient"]'
MAKE = "Make the change and run"

# The code of each edited box by its id, and the words on each experiment's button.
STATE = r"""() => {
  const edited = [...document.querySelectorAll(".edited")];
  if (edited.some((box) => !box.querySelector(".cm-content"))) return null;
  const buttons = [...document.querySelectorAll(".experiment > .controls button")];
  if (!buttons.length) return null;
  const lines = (box) => [...box.querySelectorAll(".cm-line")].map((line) => line.textContent);
  return {
    codes: Object.fromEntries(edited.map((box) => [box.id, lines(box).join("\n")])),
    buttons: buttons.map((button) => button.textContent),
  };
}"""


def experiment(page, title):
    return page.locator(".experiment", has=page.locator(".rubric", has_text=title))


@pytest.fixture
def without_python(spoiled):
    """Where only the boxes matter, Python never finishes loading."""

    def send_nothing(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", "text/javascript")
        handler.end_headers()

    spoiled["worker.js"] = send_nothing


def test_an_experiments_button_gives_the_books_outcome(visit_in_chromium):
    page = visit_in_chromium()
    for chapter in "training", "descent":
        page.goto(f"/site/chapters/{chapter}.html")
        for box in page.locator(".experiment").all():
            press(box, MAKE)
            expect(box.get_by_role("status")).to_contain_text("Done")
            printed = [box.locator(f"{part} pre") for part in (".live", ".changed-output")]
            assert printed[0].all_text_contents() == printed[1].all_text_contents()

    # With a curve for h, the repaired gradient fails the line's doctests. That stops nothing.
    press(page.locator(GRADIENT), "Run")
    expect(page.locator(GRADIENT).get_by_role("status")).to_contain_text("Done")
    expect(page.locator(GRADIENT).locator(".output-wrong")).to_contain_text("in use all the same")
    expect(box.locator(".live")).to_contain_text("[4.7, 1.2]")
    press(box, "Undo both changes")
    expect(page.locator(".source.editing")).to_have_count(0)
    expect(page.get_by_role("button", name="Bring back your edit")).to_have_count(0)


def test_an_experiment_asks_before_it_sets_an_edit_aside(visit_in_chromium, without_python):
    page = visit_in_chromium()
    page.goto("/site/chapters/cost.html")
    box = page.locator(COST)
    drop = experiment(page, "Drop the 1/m")
    press(box, "Edit")
    write(box, "# mine")
    press(drop, MAKE)
    expect(drop.get_by_role("alert")).to_contain_text("regression.cost")
    press(drop, "Cancel")
    expect_code(box, "# mine")
    press(drop, MAKE)
    press(drop, "Set it aside and run")
    assert code_in(box).endswith("lam), 2)")
    press(drop, "Undo the change")
    press(box, "Bring back your edit")
    expect_code(box, "# mine")


def test_undo_is_offered_only_for_what_the_button_did(visit_in_chromium, without_python):
    page = visit_in_chromium()
    page.goto("/site/chapters/descent.html")
    box = page.locator(HYPOTHESIS)
    bend = experiment(page, "Bend the line")
    press(box, "Edit")
    books = code_in(box)
    change(box, "theta_j * x_j", "theta_j * x_j**0.55")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)

    press(bend, MAKE)
    press(bend, "Set it aside and run")
    change(box, "**0.5", "**0.52")
    page.reload()
    press(bend, "Undo the change")
    expect(page.locator(".edited")).to_have_count(0)
    for name, power in ("Bring back your edit", "0.52"), ("Earlier edit", "0.55"):
        press(box, name)
        expect_code(box, books.replace("theta_j * x_j", f"theta_j * x_j**{power}"))


def test_an_experiment_is_undone_with_the_one_that_it_builds_on(visit_in_chromium, without_python):
    page = visit_in_chromium()
    page.goto("/site/chapters/descent.html")
    repair = experiment(page, "Repair the gradient by hand")
    expect(repair).to_contain_text("builds on “Bend the line”")
    for undoer in repair, experiment(page, "Bend the line"):
        press(repair, MAKE)
        expect(page.locator(".source.edited")).to_have_count(2)
        press(undoer, "Undo both changes")
        expect(page.locator(".edited")).to_have_count(0)


class Reader:
    """Acts at random in two tabs of one chapter, and remembers each text that it has typed."""

    def __init__(self, tabs, dice):
        self.tabs = tabs
        self.page = tabs[0]
        self.dice = dice
        self.texts = set()

    def state(self, page=None):
        return eventually(lambda: (page or self.page).evaluate(STATE))

    def click_any(self, buttons):
        if buttons.count():
            self.dice.choice(buttons.all()).click()

    def type(self):
        sources = self.page.locator(".source[data-key]").all()
        example = self.page.locator(".experiment .example").last
        box = self.dice.choice([*sources, example, *self.page.locator(".edited").all()])
        box = self.page.locator(f'[id="{box.get_attribute("id")}"]')
        if box.locator(".code-box").is_hidden():
            box.locator(".controls button").first.click()
        before = code_in(box)
        box.get_by_role("textbox").press("Control+End")
        words = f" #{self.dice.randrange(10**6)}"
        self.page.keyboard.type(words)
        expect_code(box, before + words)
        self.texts.discard(before)  # It lives on in the longer text.
        self.texts.add(before + words)

    def make(self):
        button = self.page.get_by_role("button", name=MAKE)
        box = self.dice.choice(self.page.locator(".experiment", has=button).all())
        codes = json.loads(box.get_attribute("data-codes"))
        question = self.page.get_by_role("button", name="Set it aside and run")
        box.get_by_role("button", name=MAKE).click()
        self.click_any(question)
        shown = self.state()["codes"]
        assert {key: code for key, code in shown.items() if key.startswith("source-")} == codes

    def undo(self):
        self.click_any(self.page.get_by_role("button", name="Undo"))

    def reset(self):
        self.click_any(self.page.get_by_role("button", name="Reset"))

    def bring_back(self):
        self.click_any(
            self.page.locator("button:visible", has_text=re.compile("(your|Earlier) edit"))
        )

    def put_aside(self):
        self.click_any(self.page.get_by_role("button", name="Put them aside"))

    def reload(self):
        self.page.reload()

    def change_tab(self):
        self.page = self.tabs[1 - self.tabs.index(self.page)]
        self.page.bring_to_front()


@pytest.mark.parametrize("seed", range(2))
def test_no_sequence_of_actions_loses_a_text_or_parts_two_tabs(
    visit_in_chromium, without_python, seed
):
    page = visit_in_chromium()
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto("/site/chapters/descent.html")
    reader = Reader(tabs, Random(seed))
    actions = [reader.type, reader.make] * 3 + [reader.undo, reader.change_tab] * 2
    actions += [reader.reset, reader.bring_back, reader.put_aside, reader.reload]
    reader.state()
    for action in reader.dice.sample(actions * 2, k=2 * len(actions)):
        action()
        eventually(lambda: reader.state(tabs[0]) == reader.state(tabs[1]), seconds=20)
        dialog = your_work(reader.page)
        assert reader.texts <= set(dialog.locator("pre").all_text_contents()), action.__name__
        reader.page.keyboard.press("Escape")

"""A link lands where it points, although the page changes after the browser has scrolled."""

import pytest
from playwright.sync_api import expect
from reader import HYPOTHESIS, PHONE, press

SCREENS = {"desktop": {"width": 1280, "height": 800}, "phone": PHONE["viewport"]}
SETTLED = """async () => {
  await document.fonts.ready;
  await new Promise((done) => setTimeout(done, 300));
}"""


def expect_in_view(part):
    """Whole, and not under the bar that a phone has at its top."""
    part.page.evaluate(SETTLED)
    place = part.bounding_box()
    bar = part.page.locator(".mobile-header").bounding_box()
    top = bar["y"] + bar["height"] if bar else 0
    assert top - 1 <= place["y"] <= part.page.viewport_size["height"] - place["height"] + 1


@pytest.mark.parametrize("screen", SCREENS)
def test_a_linked_heading_is_in_view_even_below_a_kept_edit(visit, screen):
    page = visit(viewport=SCREENS[screen])
    page.goto("/site/chapters/descent.html#exercises")
    expect(page.get_by_role("button", name="Check").first).to_be_attached()
    expect_in_view(page.locator("#exercises > h2"))

    lines = len(page.locator(HYPOTHESIS).locator(".highlight-python pre").inner_text().splitlines())
    press(page.locator(HYPOTHESIS), "Edit")
    expect(page.locator(HYPOTHESIS).get_by_role("textbox")).to_be_focused()
    page.keyboard.type("\n" * 25)
    expect(page.locator(".cm-line")).to_have_count(25 + lines)
    page.goto("/site/index.html")
    page.goto("/site/chapters/descent.html#exercises")
    expect(page.locator(".cm-editor")).to_be_attached()
    expect_in_view(page.locator("#exercises > h2"))


@pytest.mark.parametrize("screen", SCREENS)
def test_a_shared_picture_is_in_view(visit_in_chromium, screen):
    page = visit_in_chromium(viewport=SCREENS[screen])
    page.goto("/site/playground.html?v=1&alpha=0.5&C=1000&sigma=0.4#c-and")
    playground = page.locator("#c-and .playground")
    expect(playground.locator(".output-text")).to_contain_text("16 of 16 points")
    expect(page.locator(".outputs[aria-busy=true]")).to_have_count(0)
    expect_in_view(playground.locator(".output-figure"))


def test_a_reader_who_has_scrolled_on_is_left_there(visit_in_chromium):
    page = visit_in_chromium()
    page.goto("/site/chapters/descent.html#exercises")
    heading = page.locator("#exercises > h2")
    expect_in_view(heading)
    page.mouse.move(600, 400)
    page.mouse.wheel(0, -3000)
    expect(heading).not_to_be_in_viewport()
    page.set_viewport_size({"width": 700, "height": 720})
    page.evaluate(SETTLED)
    expect(heading).not_to_be_in_viewport()

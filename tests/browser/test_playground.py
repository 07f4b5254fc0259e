"""The playground's controls drive ngml, and its address holds their settings."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

LINK_1 = (Path(__file__).parent / "samples" / "link-1.txt").read_text().strip()
LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 844}

ON_SCREEN = """(svg, [x1, x2]) => {
  const [left, top, right, bottom] = svg.dataset.area.split(" ").map(Number);
  const [x, y] = [left + (x1 / 10) * (right - left), bottom - (x2 / 10) * (bottom - top)];
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return [point.x, point.y];
}"""


@pytest.fixture(scope="module", autouse=True)
def playground_page(page):
    page.set_viewport_size(LAPTOP)
    page.goto("/site/playground.html")


def experiments(page):
    expect(page.locator(".playground form:visible")).to_have_count(2)
    return page.locator(".playground").all()


def on_screen(playground, point, off=0):
    """Where a point of the figure is, or so many pixels to its right."""
    figure = playground.locator("svg[data-area]")
    figure.evaluate("(svg) => svg.scrollIntoView({ block: 'center', behavior: 'instant' })")
    x, y = figure.evaluate(ON_SCREEN, point)
    return x + off, y


def press(playground, name):
    playground.get_by_role("button", name=name, exact=True).click()


def picture(playground):
    expect(playground.locator(".outputs")).to_have_attribute("aria-busy", "false")
    paths = playground.locator("svg[role=img] path")
    return paths.evaluate_all("(paths) => paths.map((path) => path.getAttribute('d'))")


def test_the_verdict_follows_alpha(page):
    """XᵀX/m has the eigenvalue 4.2025, so steps overshoot from α = 0.238 and diverge from 0.476."""
    descent, _ = experiments(page)
    result, alpha = descent.locator(".output-text"), descent.get_by_role("slider", name="α")
    written, path = result.inner_text(), picture(descent)

    for value, verdict in [("0.5", "Diverging"), ("0.235", "Crawling"), ("0.24", "Zigzagging")]:
        alpha.fill(value)
        expect(result).to_contain_text(verdict)
    expect(descent.locator(".settings")).to_contain_text("alpha = 0.24")
    assert picture(descent) != path
    descent.get_by_role("slider", name="steps").press("End")
    expect(result).to_contain_text("Arrived")

    alpha.press("End")
    picture(descent)
    expect(descent.locator(".output-error")).to_have_count(0)

    press(descent, "Reset")
    expect(result).to_have_text(written)
    assert "?" not in page.url


def test_points_are_placed_removed_cleared_and_brought_back(page):
    _, svm = experiments(page)
    result, settings = svm.locator(".output-text"), svm.locator(".settings")

    svm.get_by_role("radio", name="class 1").check()
    page.mouse.click(*on_screen(svm, [9, 1]))
    expect(result).to_contain_text("of 17 points")
    expect(settings).to_contain_text("[3, 5.5], [9, 1]]")
    page.mouse.click(*on_screen(svm, [9, 1], off=7))
    expect(result).to_contain_text("of 16 points")

    svm.get_by_role("slider", name="σ").press("Enter")  # which adds nothing
    svm.get_by_role("spinbutton", name="x₁").clear()
    page.keyboard.type("0.5")
    svm.get_by_role("spinbutton", name="x₂").press("Enter")
    expect(settings).to_contain_text("[3, 5.5], [0.5, 5]]")
    svm.get_by_role("slider", name="σ").press("Home")
    expect(result).to_contain_text("17 of 17 points are support vectors")

    press(svm, "Clear")
    expect(result).to_contain_text("Add at least one point of each class")
    page.mouse.click(*on_screen(svm, [2, 3]))
    expect(settings).to_contain_text("zeros = [] ones = [[2, 3]]")
    press(svm, "Undo")
    press(svm, "Undo")
    expect(result).to_contain_text("17 of 17 points are support vectors")
    press(svm, "Reset")


def test_smo_can_be_followed_step_by_step(page):
    """With no weights every score is 0, so each of the 16 points pays C. A step moves two."""
    _, svm = experiments(page)
    result, smo = svm.locator(".output-text"), svm.get_by_role("slider", name="SMO")
    end = picture(svm)
    smo.press("Home")
    expect(result).to_contain_text(re.compile(r"Step 0 of \d+: J = 160, bound 0\s+0 of 16"))
    smo.press("ArrowRight")
    expect(result).to_contain_text("2 of 16 points")
    assert "smo_steps=1&" in page.url
    smo.press("End")
    assert picture(svm) == end
    svm.get_by_role("slider", name="C", exact=True).press("End")  # which takes more steps
    picture(svm)
    expect(result).to_contain_text(f"Step {smo.input_value()} of {smo.get_attribute('max')}:")
    assert smo.input_value() == smo.get_attribute("max")
    smo.press("Home")
    smo.press("ArrowRight")
    press(svm, "Clear")
    expect(smo).to_have_attribute("aria-valuetext", "0")
    for k, point in enumerate([[2, 2], [8, 8], [8, 2], [2, 8]]):
        picture(svm)
        svm.get_by_role("radio", name=f"class {k // 2}").check()
        page.mouse.click(*on_screen(svm, point))
    expect(result).to_contain_text(re.compile(r"Step (\d+) of \1:[^%]*4 of 4 points"))
    press(svm, "Reset")


def test_controls_and_picture_fit_a_laptop(page):
    for playground in experiments(page):
        picture(playground)
        assert playground.locator(".bench").bounding_box()["height"] < LAPTOP["height"] - 100


def test_imprecise_taps_and_then_the_link_in_a_fresh_profile(visit):
    page = visit(viewport=PHONE)
    page.goto("/site/playground.html")
    _, svm = experiments(page)
    x, y = on_screen(svm, [4, 6.5], off=6)
    before = svm.locator("svg[data-area]").bounding_box()
    page.mouse.click(x, y)
    expect(svm.get_by_role("status")).to_contain_text("Loading Python")
    assert svm.locator("svg[data-area]").bounding_box() == before
    svm.get_by_role("slider", name="C", exact=True).press("End")
    expect(svm.locator(".output-text")).to_contain_text("of 15 points")
    drawn, link = picture(svm), page.evaluate("location.href")

    other = visit(viewport=PHONE)
    other.goto(link)
    assert picture(experiments(other)[1]) == drawn
    settings = svm.locator(".settings").inner_text()
    assert "C = 1000" in settings
    assert "[4, 6.5]" not in settings
    page.reload()
    expect(svm.locator(".settings pre")).to_have_text(settings)


def test_a_finger_may_miss_by_more_and_back_returns_to_its_points(visit_in_chromium):
    page = visit_in_chromium(viewport=PHONE, has_touch=True)
    page.goto("/site/playground.html")
    _, svm = experiments(page)
    page.touchscreen.tap(*on_screen(svm, [9, 6], off=15))
    expect(svm.locator(".settings")).to_contain_text("[8, 3.5], [8.5, 9]")  # [9, 6] was between
    page.touchscreen.tap(*on_screen(svm, [9, 1]))
    expect(svm.locator(".settings")).to_contain_text("[2.5, 1], [9, 1]]")
    page.locator(".next-page").tap()
    expect(page.locator(".playground")).to_have_count(0)
    page.go_back()
    expect(svm.locator(".settings")).to_contain_text("[2.5, 1], [9, 1]]")


def test_a_link_of_version_1_opens(page):
    page.goto(f"/site/{LINK_1}")
    descent, svm = experiments(page)
    expect(descent.locator(".settings")).to_contain_text("alpha = 0.5 steps = 12")
    expect(descent.locator(".output-text")).to_contain_text("Diverging")
    expect(svm.locator(".settings")).to_contain_text("C = 100 sigma = 1.4")
    expect(svm.locator(".settings")).to_contain_text("zeros = [[1, 2], [2.5, 8]] ones = [[9, 0.5]]")
    expect(svm.locator(".output-text")).to_contain_text("3 of 3 points are support vectors")


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ("v=1&C=print(1)", "C takes numbers from 0.01 to 1000"),
        ("v=1&steps=1000000", "steps takes whole numbers from 1 to 100"),
        ("v=1&zeros=1,2,3", "zeros takes up to 50 pairs"),
        ("v=1&sigma=", "sigma takes one number"),
        ("v=2&C=1", "another version"),
    ],
)
def test_a_link_that_is_not_sound_is_refused(page, query, fault):
    page.goto(f"/site/playground.html?{query}")
    expect(page.get_by_role("status").filter(has_text=fault)).to_be_visible()
    expect(page.locator(".settings").last).to_contain_text("C = 10 sigma = 2")
    assert not page.workers

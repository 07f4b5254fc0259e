"""The playground's controls drive ngml."""

import pytest
from playwright.sync_api import expect

ON_SCREEN = """(svg, [x1, x2]) => {
  const [left, top, right, bottom] = svg.dataset.area.split(" ").map(Number);
  const box = svg.getBoundingClientRect(), zoom = box.width / svg.viewBox.baseVal.width;
  const [x, y] = [left + (x1 / 10) * (right - left), bottom - (x2 / 10) * (bottom - top)];
  return { x: zoom * x, y: zoom * y };
}"""


@pytest.fixture(scope="module", autouse=True)
def playground_page(page):
    page.goto("/site/playground.html")


def click_at(playground, point):
    figure = playground.locator("svg[data-area]")
    figure.click(position=figure.evaluate(ON_SCREEN, point))


def test_descent_diverges_when_alpha_is_moved_past_its_limit(page):
    descent = page.locator(".playground").first
    result = descent.locator(".output-text")
    written, path = result.inner_text(), descent.locator("svg[role=img]").first.inner_html()
    assert "Converging" in written

    descent.get_by_role("slider", name="α").fill("0.5")
    expect(result).to_contain_text("Diverging")
    expect(descent.locator(".settings")).to_contain_text("alpha = 0.5")
    assert descent.locator("svg[role=img]").first.inner_html() != path

    descent.get_by_role("slider", name="α").press("End")
    descent.get_by_role("slider", name="steps").press("End")
    expect(descent.locator(".outputs")).to_have_attribute("aria-busy", "false")
    expect(descent.locator(".output-error")).to_have_count(0)

    descent.get_by_role("button", name="Reset").click()
    expect(result).to_have_text(written)


def test_points_are_placed_and_removed_and_sigma_changes_the_support_vectors(page):
    svm = page.locator(".playground").last
    result, settings = svm.locator(".output-text"), svm.locator(".settings")

    svm.get_by_role("radio", name="class 1").check()
    click_at(svm, [9, 1])
    expect(result).to_contain_text("of 17 points")
    expect(settings).to_contain_text("[3, 5.5], [9, 1]]")
    click_at(svm, [9, 1])
    expect(result).to_contain_text("of 16 points")

    svm.get_by_role("spinbutton", name="x₁").fill("0.5")
    svm.get_by_role("spinbutton", name="x₂").press("Enter")
    expect(settings).to_contain_text("[0.5, 5]]")

    svm.get_by_role("slider", name="σ").press("Home")
    expect(result).to_contain_text("17 of 17 points are support vectors")

"""Every page reads well, with the runtime and without it."""

import re
from urllib.parse import unquote, urldefrag, urlsplit

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
CONTROLS = "article :is(.cm-editor, input, button:not(.copybtn)):visible"

FAULTS = r"""async () => {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  await document.fonts.ready;
  const faults = [];
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth)
    faults.push("it scrolls sideways");
  const prose = document.querySelector("article").cloneNode(true);
  if (prose.querySelector(".bad-tex, merror, .problematic")) faults.push("failed markup");
  prose.querySelectorAll("pre, code, svg").forEach((code) => code.remove());
  const raw = prose.textContent.match(/\\[a-zA-Z([]+|[_^]\{|\$\$|:(math|func|class|meth):/);
  if (raw) faults.push(`raw markup: ${raw[0]}`);
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const wide = "div.maths, .output-working :is(.line, p), article pre";
  for (const box of document.querySelectorAll(wide)) {
    if (box.scrollWidth > box.clientWidth + 2 && getComputedStyle(box).boxShadow === "none")
      faults.push(`nothing shows that this scrolls: ${box.textContent}`);
  }
  for (const label of document.querySelectorAll(".output-figure text")) {
    const { a, b } = label.getScreenCTM();
    const size = Math.hypot(a, b) * parseFloat(getComputedStyle(label).fontSize);
    if (size < 9.5) faults.push(`${label.textContent} is ${size} pixels high`);
  }
  return faults;
}"""
LINKS = """() => [
  [...document.querySelectorAll("[id]")].map((element) => element.id),
  [...document.querySelectorAll("article a[href]")].map((link) => link.href),
]"""


def pages(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.html"))


def test_every_page_is_sound_on_a_phone_and_its_links_lead_somewhere(page, built, origin):
    page.set_viewport_size(PHONE)
    faults, ids, links = [], {}, set()
    for name in pages(built / "site"):
        page.goto(f"/site/{name}")
        faults += [f"{name}: {fault}" for fault in page.evaluate(FAULTS)]
        assert not page.workers  # the runtime waits for its first use
        ids[page.url], found = page.evaluate(LINKS)
        links |= {urldefrag(link) for link in found if link.startswith(origin)}
    for url, anchor in links:
        if "/notebooks/" in url and (built / url.removeprefix(f"{origin}/")).is_file():
            continue
        if url not in ids or (anchor and unquote(anchor) not in ids[url]):
            faults.append(f"nothing is at {url}#{anchor}")
    assert not faults


def test_brackets_stretch_in_the_plain_build(page):
    page.goto("/plain/chapters/many-variables.html")
    page.evaluate("document.fonts.ready")
    bracket = page.locator("math mo", has_text="[").first.bounding_box()
    letter = page.locator("math mi", has_text="J").first.bounding_box()
    assert bracket["height"] > 2.5 * letter["height"]


def test_the_plain_build_has_figures_and_no_controls(page, built):
    assert not list((built / "plain" / "_static").glob("run*"))
    for name in pages(built / "plain"):
        assert "runtime/start-" not in (built / "plain" / name).read_text(encoding="utf-8")
    page.goto("/plain/playground.html", wait_until="networkidle")
    expect(page.locator(CONTROLS)).to_have_count(0)
    expect(page.locator(".playground svg[role=img]")).to_have_count(3)


def test_the_site_has_no_controls_when_opened_as_files(page, built):
    page.goto((built / "site" / "playground.html").as_uri(), wait_until="networkidle")
    expect(page.locator(CONTROLS)).to_have_count(0)


def test_search_finds_a_function(page):
    page.goto("/plain/search.html?q=max_learning_rate")
    expect(page.locator("ul.search a").first).to_have_text("ngml.regression.max_learning_rate")


def test_search_finds_the_gaussian_by_its_other_names_and_keeps_its_formula(page):
    for query in ("RBF", "radial basis"):
        page.goto(f"/plain/search.html?q={query}")
        hit = page.locator("ul.search li:has(a[href$='formulas.html#kernels-gaussian'])")
        expect(hit.locator("math mfrac")).to_be_visible()
    hit.get_by_role("link").click()
    expect(page.locator(":target")).to_contain_text("Gaussian")


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("SMO", "training.html#the-loop"),
        ("σ", "kernels.html#the-gaussian-kernel"),
        ("k-means", "learning.html#unsupervised-learning"),
        ("regularisation", "many-variables.html#curves-and-overfitting"),
        ("regularization", "many-variables.html#curves-and-overfitting"),
        ("alpha", "descent.html#the-rule"),
        ("hinge loss", "margin.html#hypothesis-and-cost"),
        ("Mercer", "kernels.html#mercer-s-condition"),
        ("KKT", "training.html#the-proof"),
    ],
)
def test_search_puts_the_section_that_teaches_a_term_first(page, query, section):
    page.goto(f"/plain/search.html?q={query}")
    page.locator("ul.search a").first.click()
    target = page.locator(":target")
    name = target.evaluate("(target) => target.closest('section').id")
    assert f"{urlsplit(page.url).path}#{name}" == f"/plain/chapters/{section}"
    page.evaluate("localStorage.clear()")  # Sphinx keeps the words to highlight there.


def test_the_plain_build_shows_a_problem_and_folds_its_solution(page):
    page.goto("/plain/chapters/cost.html")
    practice = page.locator("section#practice")
    expect(practice.get_by_text("half the mean squared error").first).to_be_visible()
    expect(practice.locator("details math").last).to_be_hidden()
    practice.get_by_text("The worked solution").click()
    expect(practice.locator("details math").last).to_be_visible()
    expect(practice.locator("pre, input")).to_have_count(0)


def test_the_site_can_be_published_as_it_is(built):
    assert (built / "site" / ".nojekyll").is_file()
    assert not [*(built / "site").rglob("*.doctree"), *(built / "site").rglob("*.pickle")]
    assert not list((built / "site").rglob("node_modules"))


def test_a_hit_in_a_figures_title_is_harmless(page):
    page.goto("/plain/playground.html?highlight=boundary+support")
    expect(page.locator("span.highlighted", has_text="support").first).to_be_visible()
    expect(page.locator("svg .highlighted, svg tspan")).to_have_count(0)


def test_long_working_wraps_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/plain/chapters/kernels.html")
    page.evaluate("document.fonts.ready")
    line = page.locator(".output-working .line", has_text="0.088215")
    assert line.evaluate("(line) => line.scrollWidth <= line.clientWidth")
    first, result = (line.locator("math").nth(k).bounding_box() for k in (1, -1))
    assert result["y"] >= first["y"] + first["height"]


def test_tab_reaches_the_menu_and_stops_on_nothing_unseen(page):
    page.set_viewport_size(PHONE)
    page.goto("/plain/api/linalg.html")
    menu = page.get_by_role("button", name="site navigation")
    page.keyboard.press("Tab")  # Skip to content
    page.keyboard.press("Tab")
    expect(menu).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".sidebar-drawer :focus")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    expect(page.locator(".sidebar-drawer")).to_be_hidden()
    for _ in range(12):
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_be_in_viewport()
        expect(page.locator(":focus")).to_have_css("opacity", "1")


def test_copying_an_example_leaves_out_prompts_and_output(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/plain/api/index.html")
    page.locator(".doctest .copybtn").first.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"model = LinearRegression\(\).*\nmodel\.theta_", copied.strip())


def test_source_links_lead_to_the_definition(page):
    page.goto("/plain/api/models.html")
    page.locator('[id="ngml.LinearSVM.fit"]').get_by_text("[source]").click()
    expect(page.locator(":target")).to_contain_text("def fit(")

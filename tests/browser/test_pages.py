"""Every page reads well, with the runtime and without it."""

import re
from urllib.parse import unquote, urldefrag

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
CONTROLS = "article :is(textarea, input, button:not(.copybtn)):visible"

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
    assert not (built / "plain" / "_static" / "runtime").exists()
    for name in pages(built / "plain"):
        assert "run/start.js" not in (built / "plain" / name).read_text(encoding="utf-8")
    page.goto("/plain/playground.html", wait_until="networkidle")
    expect(page.locator(CONTROLS)).to_have_count(0)
    expect(page.locator(".playground svg[role=img]")).to_have_count(3)


def test_the_site_has_no_controls_when_opened_as_files(page, built):
    page.goto((built / "site" / "playground.html").as_uri(), wait_until="networkidle")
    expect(page.locator(CONTROLS)).to_have_count(0)


def test_search_finds_a_function(page):
    page.goto("/plain/search.html?q=max_learning_rate")
    expect(page.locator("ul.search a").first).to_have_text("ngml.regression.max_learning_rate")


def test_copying_an_example_leaves_out_prompts_and_output(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/plain/api/index.html")
    page.locator(".doctest .copybtn").first.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"model = LinearRegression\(\).*\nmodel\.theta_", copied.strip())


def test_source_links_lead_to_the_definition(page):
    page.goto("/plain/api/svm.html")
    page.locator('[id="ngml.LinearSVM.fit"]').get_by_text("[source]").click()
    expect(page.locator(":target")).to_contain_text("def fit(")

"""The page of ``ngml fit --report``, on a phone and on paper."""

import pytest

from ngml.cli import main

GENRES = [
    "Alternative", "Anime", "Blues", "Classical", "Country",
    "Electronic", "Hip-Hop", "Instrumental", "Jazz", "Rock and roll",
]  # fmt: skip
QUESTION = "Thinking of the past twelve months, which kind of music did you most often play"
A4 = 718  # pixels, between margins of 1 cm

BROKEN_WORDS = """() => [...document.querySelectorAll("td, th")].flatMap((cell) =>
  [...cell.textContent.matchAll(/\\w+/g)].filter((word) => {
    const range = document.createRange();
    range.setStart(cell.firstChild, word.index);
    range.setEnd(cell.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map((word) => word[0]))"""


@pytest.fixture
def report(browser, tmp_path):
    """A function that opens the report on these classes, in a window of this width."""
    with browser.new_context() as context:

        def report(classes, width, media="screen"):
            rows = [f"{k + i / 9},{i * i % 5},{c}" for k, c in enumerate(classes) for i in range(5)]
            table, saved = tmp_path / "music.csv", tmp_path / "music.html"
            table.write_text("\n".join([f'tempo,energy,"{QUESTION}"', *rows]))
            assert main(["fit", str(table), "--model", "linear", "--report", str(saved)]) == 0
            page = context.new_page()
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(media=media)
            page.goto(saved.as_uri())
            return page

        yield report


def right_edge(element):
    box = element.bounding_box()
    return box["x"] + box["width"]


def test_a_phone_shows_the_whole_figure_with_each_class_s_name(report):
    page = report(GENRES[:3], 390)
    figure = page.locator("svg")
    assert figure.bounding_box()["x"] >= 0 and 350 < right_edge(figure) <= 390
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert set(GENRES[:3]) <= set(figure.locator("text").all_text_contents())


@pytest.mark.parametrize("classes", [GENRES, [f"{g} {k}s" for g in GENRES for k in (1980, 1990)]])
def test_a_printed_table_fits_the_page_with_its_words_whole(report, classes):
    page = report(classes, A4, "print")
    assert page.evaluate(BROKEN_WORDS) == []
    assert max(map(right_edge, page.locator("table").all())) <= A4
    assert all(page.locator("td", has_text=name).count() for name in classes)

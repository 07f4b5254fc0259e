"""The animation of descent moves on a screen, and stands at its last step everywhere else."""

import re

import pytest

from ngml import LinearRegression, plot

x, y = [0, 1, 2, 3], [4, 7, 7, 8]
SHOWN = """time => {
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime = time;
  }
  return [...document.querySelectorAll("text")]
    .filter(text => getComputedStyle(text).visibility === "visible")
    .map(text => text.textContent.match(/^Step (\\d+)/)?.[1]).filter(Boolean).map(Number);
}"""


def film(steps):
    model = LinearRegression("descent", 0.1, steps, tolerance=0).fit(x, y)
    return plot.descent(x, y, model).svg


@pytest.fixture
def sheet(browser):
    """Two films on one page."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(film(500) + film(3))
        yield page


def test_each_film_shows_one_step_at_a_time_and_starts_again(sheet):
    shown = [sheet.evaluate(SHOWN, time) for time in range(0, 8000, 125)]
    assert all(len(steps) == 2 for steps in shown) and shown == sorted(shown)
    assert (shown[0], shown[-1]) == ([0, 0], [500, 3])
    assert [sheet.evaluate(SHOWN, 8000 + time) for time in range(60, 8000, 125)] == shown


@pytest.mark.parametrize("media", [{"media": "print"}, {"reduced_motion": "reduce"}], ids=str)
def test_it_stands_at_the_last_step(sheet, media):
    sheet.emulate_media(**media)
    assert sheet.evaluate(SHOWN, 1000) == [500, 3]


def test_without_its_style_sheet_it_stands_at_the_last_step(sheet):
    sheet.set_content(re.sub("(?s)<style>.*</style>", "", film(500)))
    assert sheet.evaluate(SHOWN, 1000) == [500]


def test_a_file_plays_three_times_and_rests_at_the_last_step(sheet, tmp_path):
    (tmp_path / "film.svg").write_text(film(500), encoding="utf-8")
    sheet.goto((tmp_path / "film.svg").as_uri())
    shown = [sheet.evaluate(SHOWN, time) for time in (0, 16_000, 24_000, 25_000, 32_000)]
    assert shown == [[0], [0], [500], [500], [500]]


def test_a_figure_takes_the_size_of_a_slide(sheet):
    sheet.set_content(plot.losses().resized(1200, 600).svg)
    box = sheet.locator("svg").bounding_box()
    assert (box["width"], box["height"]) == (1200, 600)

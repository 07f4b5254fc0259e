"""What the command writes for others to read fits a phone, and a sheet of paper."""

import pytest

from ngml.cli import main

PHONE, PAPER = 390, 700  # pixels across
NAMES = [f"a_measurement_whose_name_has_all_of_fifty_letters{j}" for j in range(2)]
CLASSES = [f"a_class_with_a_name_that_is_fifty_letters_long_no{k}" for k in range(10)]


@pytest.fixture
def opened(browser):
    def opened(path, width, media):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(media=media)
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        return page

    page = browser.new_page()
    yield opened
    page.close()


def test_a_report_with_long_names_and_ten_classes(opened, tmp_path):
    rows = [f"{i % 10 * 3 + i % 3},{i % 7},{CLASSES[i % 10]}" for i in range(100)]
    table, report = tmp_path / "table.csv", tmp_path / "report.html"
    table.write_text("\n".join([",".join([*NAMES, "kind"]), *rows]))
    assert main(["fit", str(table), "--model", "logistic", "-C", "1", "--report", str(report)]) == 0
    page = opened(report, PHONE, "screen")
    assert min(text.bounding_box()["height"] for text in page.locator("svg text").all()) >= 10
    page = opened(report, PAPER, "print")
    assert page.get_by_text("Predict the class with the highest score").is_visible()
    for cell in page.locator("th").all():
        box = cell.bounding_box()
        assert box["x"] + box["width"] <= PAPER


def test_sheets_and_their_key_wrap_on_a_phone(opened, tmp_path):
    assert main(["practice", "--seed", "1", "--save", str(tmp_path / "sheets.html")]) == 0
    assert opened(tmp_path / "sheets.html", PHONE, "screen").locator("h2").count() == 20
    assert opened(tmp_path / "sheets-key.html", PHONE, "screen").locator("svg").count() == 1

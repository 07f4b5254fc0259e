"""A practice problem is a form, whose entries are kept with their question."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from reader import PHONE, STORE, downloaded, load, press, your_work

from ngml import practice

CHAPTERS = sorted(path.stem for path in (Path(__file__).parents[2] / "docs/chapters").glob("*.rst"))
RIGHT = "That is right."


def field(form, name):
    return form.get_by_role("textbox", name=name, exact=True)


def enter(form, name, *texts):
    """Type in a field, and with Tab in those after it."""
    field(form, name).click()
    form.page.keyboard.press("Control+a")
    form.page.keyboard.type(texts[0])
    for text in texts[1:]:
        form.page.keyboard.press("Tab")
        form.page.keyboard.type(text)


def click(form, name):
    form.get_by_role("button", name=name, exact=True).click()


def status(form):
    return form.locator("form").get_by_role("status")


def test_a_wrong_answer_a_right_one_another_problem_and_a_reload(visit):
    """For (0, 3), (1, 3), (2, 7) and (4, 12), the best line is 2 + 17x/7."""
    page = visit()
    page.goto("/site/chapters/many-variables.html")
    form = page.locator("#practice-normal_equation")
    expect(page.locator("section#practice pre")).to_have_count(0)
    enter(form, "θ₀", "2")
    click(form, "Check")
    expect(status(form)).to_contain_text("I can't read that")
    expect(form.get_by_role("img")).to_have_count(0)
    enter(form, "θ₁", "7/17")
    page.keyboard.press("Enter")
    expect(status(form)).to_contain_text("not right yet")
    expect(form.get_by_role("img", name="θ₀ is right")).to_be_visible()
    expect(form.get_by_role("img", name="θ₁ is wrong")).to_be_visible()
    enter(form, "θ₁", "17/7")
    expect(status(form)).to_be_empty()
    page.keyboard.press("Enter")
    expect(status(form)).to_have_text(RIGHT)
    expect(form.get_by_text("✓ Solved")).to_be_visible()

    click(form, "Another problem")
    expect(form.get_by_text("1 solved before")).to_be_visible()
    expect(field(form, "θ₁")).to_be_empty()
    second = practice.problem("normal_equation", seed=2)
    numbers = [str(a) for row in zip(second.given["X"], second.given["y"]) for a in row]
    table = form.locator("> .output-working mtable mn")
    expect(table).to_have_text([re.sub(r"[\[\]]", "", number) for number in numbers])
    page.keyboard.press("Tab")
    page.keyboard.type(str(second.parts["θ₀"]))
    page.keyboard.press("Tab")
    page.keyboard.type(str(second.parts["θ₁"]))
    page.keyboard.press("Enter")
    expect(status(form)).to_have_text(RIGHT)
    form.get_by_text("The worked solution").click()
    slope = second.parts["θ₁"]
    expect(form.locator("details .line").last).to_contain_text(str(abs(slope)).replace("/", ""))

    page.reload()
    expect(table).to_have_count(len(numbers))
    expect(field(form, "θ₁")).to_have_value(str(slope))
    expect(form.get_by_text("✓ Solved, and 1 solved before")).to_be_visible()
    assert not page.workers
    expect(your_work(page).locator("pre")).to_contain_text([f"θ₁: {slope}", "θ₁: 17/7"])


def test_grids_sizes_and_choices_by_touch(visit_in_chromium):
    page = visit_in_chromium(**PHONE)
    page.goto("/site/chapters/matrices.html")
    product = page.locator("#practice-product")  # [3 -1 -2; 5 2 -3] times [1 2; 2 -3; -2 -2]
    field(product, "AB, row 1, column 1").tap()
    enter(product, "AB, row 1, column 1", "5", "13", "51", "10")
    product.get_by_role("button", name="Check").tap()
    expect(status(product)).to_contain_text("not right yet")
    expect(product.locator("[aria-invalid=true]")).to_have_accessible_name("AB, row 2, column 1")
    enter(product, "AB, row 2, column 1", "15\n")
    expect(status(product)).to_have_text(RIGHT)

    sizes = page.locator("#practice-dimensions")  # A is 4×3, B is 2×4, and C is 4×3.
    enter(sizes, "AB, rows", "4")
    for name in "AB, none", "BA, none", "AC, none":
        sizes.get_by_role("checkbox", name=name).tap()
    expect(field(sizes, "AB, rows")).to_be_empty()
    enter(sizes, "BA, rows", "2", "3")
    enter(sizes, "entry", "9\n")
    expect(status(sizes)).to_have_text(RIGHT)
    expect(status(product)).to_have_text(RIGHT)
    expect(field(sizes, "entry")).to_have_css("font-size", "16px")

    page.goto("/site/chapters/kernels.html")
    mercer = page.locator("#practice-mercer")  # K is [7 -1; -1 1].
    enter(mercer, "determinant", "6")
    mercer.get_by_role("radiogroup", name="kernel").get_by_text("yes").tap()
    page.reload()
    expect(mercer.get_by_role("radio", name="yes")).to_be_checked()
    mercer.get_by_role("radio", name="yes").press("Enter")
    expect(status(mercer)).to_have_text(RIGHT)


def test_every_topic_has_a_form_with_a_name_for_each_field(page):
    topics = set()
    for chapter in CHAPTERS:
        page.goto(f"/site/chapters/{chapter}.html")
        expect(page.locator(".practice form")).to_have_count(page.locator(".practice").count())
        topics |= {form.get_attribute("data-topic") for form in page.locator(".practice").all()}
        inputs = page.locator(".practice input")
        assert all(
            inputs.evaluate_all("all => all.map((a) => a.ariaLabel ?? a.labels[0]?.innerText)")
        )
    assert topics == {*practice.TOPICS, None}


def test_a_problem_of_version_1_opens(visit_in_chromium):
    sample = json.loads((Path(__file__).parent / "samples" / "practice-1.json").read_text("utf-8"))
    page = visit_in_chromium()
    page.goto("/site/chapters/descent.html")
    page.evaluate(STORE, {key: json.dumps(record) for key, record in sample.items()})
    page.reload()
    form = page.locator("#practice-descent")
    expect(field(form, "θ₀")).to_have_value("3/4")
    expect(form.get_by_text("1 solved before")).to_be_visible()
    expect(form.get_by_role("img", name="θ₀ is wrong")).to_be_visible()
    expect(page.locator(".source.edited")).to_have_count(1)
    press(page.locator(".experiment", has_text="Make the hypothesis a curve"), "Undo the change")


def test_an_answer_stays_with_its_question_when_the_book_has_changed_it(visit_in_chromium):
    page = visit_in_chromium()
    page.goto("/site/chapters/cost.html")
    form = page.locator("#practice-cost")
    enter(form, "J", "17/4")
    file = json.loads(downloaded(page))
    (record,) = file["records"]
    markup = "<img src=x onerror=alert(1)><p onclick=alert(2)>What is 8.5 / 2?</p>"
    record["problem"] |= {"question": "What is 8.5 / 2?", "html": markup}
    record |= {"code": "What is 8.5 / 2?\n\nYour answer:\nJ: 17/4", "time": record["time"] + 1}
    dialog = your_work(page)
    load(dialog, json.dumps(file).encode())
    press(dialog, "Add it to my work")
    press(dialog, "Close")
    expect(form.locator("> .output-working p")).to_have_text("What is 8.5 / 2?")
    expect(form.locator("img, [onclick]")).to_have_count(0)

    click(form, "Check")
    expect(status(form)).to_contain_text("in the place of the one that you were answering")
    expect(form).to_contain_text("half the mean squared error")
    expect(field(form, "J")).to_be_empty()
    expect(form.get_by_text("Solved")).to_have_count(0)
    expect(your_work(page).locator("pre", has_text="8.5 / 2")).to_contain_text("J: 17/4")


@pytest.mark.parametrize("damage", [{"version": 2}, {"blanks": [{"label": "J", "kind": "essay"}]}])
def test_a_file_with_a_problem_that_cannot_be_read_is_refused(page, damage):
    sample = json.loads((Path(__file__).parent / "samples" / "practice-1.json").read_text("utf-8"))
    record = sample["ngml-work:chapters/descent:practice-descent"]
    record["problem"] |= damage
    page.goto("/site/index.html")
    dialog = your_work(page)
    load(dialog, json.dumps({"format": "ngml-work", "version": 1, "records": [record]}).encode())
    expect(dialog.get_by_role("status")).to_contain_text("was not loaded")

"""The reader's edits outlive a reload, a change of chapter and a rebuild of the book."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest
from playwright.sync_api import expect
from reader import (
    COST,
    EXERCISE,
    HYPOTHESIS,
    PHONE,
    STORE,
    downloaded,
    expect_code,
    load,
    press,
    write,
    your_work,
)

DOCS = Path(__file__).resolve().parents[2] / "docs"
SAMPLES = Path(__file__).parent / "samples"
WORK_1 = json.loads((SAMPLES / "work-1.json").read_text())
# Each is the localStorage of a browser in which the book of that release was edited.
WORK_0_2 = json.loads((SAMPLES / "work-0.2.0.json").read_text("utf-8"))
WORK_0_3 = json.loads((SAMPLES / "work-0.3.0.json").read_text("utf-8"))

# samples/work-1.json was kept from the first edition. The edit of each example is "# NAME".
FIRST_EDITION = {
    "one": {
        "stays": ">>> sizes = [1, 2, 3]",
        "reworded": ">>> prices = [10, 20, 30]\n>>> total = sum(prices)",
        "moves": ">>> word = 'theta'.upper()",
        "dropped": ">>> a, b, c = 1, 2, 3",
        "look-alike": ">>> a, b, c = 1, 2, 4",
        "exercise": ">>> from ngml import check\n>>> _ = check.exercise('logistic.sigmoid', abs)",
    },
    "gone": {"page dropped": ">>> import math"},
}
SECOND_EDITION = {
    "one": {
        "new": ">>> sizes = [1, 2, 3, 4]",
        "look-alike": FIRST_EDITION["one"]["look-alike"],
        "reworded": ">>> prices = [10, 20, 35]  # dollars\n>>> total = sum(prices)",
        "stays": FIRST_EDITION["one"]["stays"],
    },
    "two": {
        "exercise": ">>> import ngml\n>>> def g(z): return 0\n"
        ">>> verdict = ngml.check.exercise('logistic.sigmoid', g)",
        "moves": FIRST_EDITION["one"]["moves"],
    },
}


def publish(edition, source, built):
    """Build a small book beside the real one, always at the same address."""
    source.mkdir()
    pages = {"index": f"Book\n====\n\n.. toctree::\n\n{indent(chr(10).join(edition), '   ')}\n"}
    for name, examples in edition.items():
        blocks = [f".. example::\n\n{indent(code, '   ')}\n" for code in examples.values()]
        pages[name] = "\n".join([f"{name}\n====\n", *blocks])
    for name, text in pages.items():
        (source / f"{name}.rst").write_text(text)
    options = ["-q", "-W", "-E", "-c", DOCS, "-D", f"runtime={built / 'site-npm'}"]
    subprocess.run([sys.executable, "-m", "sphinx", *options, source, built / "small"], check=True)


def open_and_write(example, code):
    """Without waiting for Python."""
    press(example, "Edit and run")
    write(example, code)


def test_work_survives_a_reload_a_change_of_chapter_and_a_reset(visit_in_chromium, solution):
    page = visit_in_chromium()
    page.goto("/site/chapters/cost.html")
    exercise, ticks = page.locator(EXERCISE), page.locator(".sidebar-tree a:has(.tick)")
    editor, badge = exercise.get_by_role("textbox"), exercise.get_by_text("✓ Solved")
    press(exercise, "Edit and run")
    expect(exercise.get_by_role("status")).to_contain_text("Done")
    expect(exercise.locator(".live pre")).to_contain_text("not right yet")
    expect(exercise.locator(".live pre")).to_have_css("white-space", "pre-wrap")
    expect(badge).to_be_hidden()
    write(exercise, solution)
    editor.press("Control+Enter")
    expect(badge).to_be_visible()

    page.reload()
    expect_code(exercise, solution)
    page.locator(".next-page").click()
    expect(page.locator(EXERCISE)).to_have_count(0)
    expect(ticks).to_contain_text("Hypothesis and cost")
    ticks.click()
    expect_code(exercise, solution)
    expect(badge).to_be_visible()

    press(exercise, "Reset")
    expect(exercise.get_by_text("your code here")).to_be_visible()
    expect(ticks).to_have_count(0)
    page.reload()
    press(exercise, "Bring back your edit")
    expect_code(exercise, solution)
    expect(ticks).to_have_count(1)


def test_two_tabs_keep_up_with_each_other(visit_in_chromium):
    page = visit_in_chromium()
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/site/playground.html")
    open_and_write(page.locator(".example").first, "x = 'typed, and never run'")
    expect_code(other.locator(".example").first, "x = 'typed, and never run'")


def test_work_of_version_1_finds_its_examples_in_a_rebuilt_book(visit_in_chromium, built, tmp_path):
    publish(SECOND_EDITION, tmp_path / "source", built)
    page = visit_in_chromium()
    page.goto("/small/index.html")
    foreign = {"ngml-work:one:later": '{"version": 2}', "ngml-work:one:cut": '{"version": 1, "co'}
    page.evaluate(STORE, {key: json.dumps(record) for key, record in WORK_1.items()} | foreign)

    page.reload()
    expect(page.locator(".stray pre")).to_have_text(["# page dropped"])
    expect(page.locator(".sidebar-tree a:has(.tick)")).to_have_text(["two✓"])
    page.get_by_role("button", name="Discard").click()
    for name, examples in SECOND_EDITION.items():
        page.goto(f"/small/{name}.html")
        for box, example in zip(page.locator(".example").all(), examples, strict=True):
            if example in ("new", "look-alike"):
                expect(box.get_by_role("button", name="Edit and run")).to_be_visible()
            else:
                expect_code(box, f"# {example}")
        expect(page.locator(".stray pre")).to_have_text(["# dropped"] if name == "one" else [])

    write(page.locator(".example").last, "# edited again")
    page.reload()
    expect_code(page.locator(".example").last, "# edited again")
    stored = page.evaluate("({ ...localStorage })")
    assert foreign.items() <= stored.items()
    assert len(stored) == len(foreign) + len(WORK_1) - 1  # one was discarded, and none doubled


def assert_all_work_is_listed(dialog, records):
    expect(dialog.locator("details")).to_have_count(len(records))
    works = [work for record in records.values() for work in [record, *record["earlier"]]]
    written = [work["code"] for work in works if work["code"] != work.get("original")]
    assert sorted(dialog.locator("pre").all_text_contents()) == sorted(written)


def test_work_of_release_0_2_0_opens_whole_and_outdated_edits_wait(visit_in_chromium, solution):
    page = visit_in_chromium()
    page.goto("/site/index.html")
    page.evaluate(STORE, {key: json.dumps(record) for key, record in WORK_0_2.items()})
    old = {key.partition("source-ngml.")[2]: record["code"] for key, record in WORK_0_2.items()}

    page.goto("/site/chapters/logistic.html")  # Its helper, error, has been removed.
    expect(page.locator(".outdated:visible pre")).to_have_text([old["logistic.gradient"]])
    page.goto("/site/chapters/training.html")  # One function has gone, and one has moved.
    expect(page.locator(".stray pre").first).to_have_text(old["svm.hinge.loss"])
    dialog = your_work(page)
    assert_all_work_is_listed(dialog, WORK_0_2)
    entry = dialog.locator("details", has_text="regression.cost: not in use")
    entry.locator("summary").click()
    entry.get_by_role("link").click()

    box, worked = page.locator(COST), page.locator('[data-code*="explain.cost([2, 2]"]')
    expect(box.locator(".outdated pre")).to_have_text(old["regression.cost"])
    expect(box).to_be_in_viewport()
    expect_code(page.locator(EXERCISE), solution)
    expect(page.locator(EXERCISE).get_by_text("✓ Solved")).to_be_visible()
    expect(page.locator(".stray pre")).to_have_text('problem.check("17/4")')
    press(worked, "Edit and run")
    expect(worked.locator(".live .output-text")).to_have_text("7/4")
    press(box, "Use it anyway")
    press(worked, "Run")
    expect(worked.locator(".live .output-error")).to_contain_text("X = X.with_ones")  # a misfit
    assert_all_work_is_listed(your_work(page), WORK_0_2)


def test_work_of_release_0_3_0_opens_whole_in_the_boxes_that_have_moved(visit_in_chromium):
    page = visit_in_chromium()
    page.goto("/site/index.html")
    page.evaluate(STORE, {key: json.dumps(record) for key, record in WORK_0_3.items()})
    for record in WORK_0_3.values():
        if not record["id"].startswith("source-"):
            continue
        page.goto(f"/site/{record['page']}.html")
        name = record["id"].rpartition(".")[2]
        box = page.locator(f'.source[data-key$=".{name}"]').last
        if name == "cost":  # Its source is as it was.
            expect_code(box, record["code"])
        else:
            expect(box.locator(".outdated pre")).to_have_text(record["code"])
        expect(page.locator(".stray", has_text="no longer has")).to_have_count(0)
    assert_all_work_is_listed(your_work(page), WORK_0_3)

    page.goto("/site/chapters/cost.html")  # An answer of then is shown, and is not marked.
    expect(page.locator(".stray")).to_contain_text("answer to a practice problem")
    expect(page.locator(".stray pre")).to_contain_text('problem.check("17/4")')
    expect(page.locator("#practice-cost").get_by_role("textbox")).to_be_empty()

    page.goto("/site/chapters/training.html")  # This edit keeps SMO's first step, and not its last.
    press(page.locator('[data-key$="LinearSVM.train_by_smo"]'), "Use it anyway")
    fit = page.locator('.example[data-code*="model = LinearSVM().fit"]')
    press(fit, "Edit and run")
    expect(fit.locator(".live")).to_contain_text("Vector([0.0, 0.2, 0.0, 0.2, 0.0, 0.0])")
    assert_all_work_is_listed(your_work(page), WORK_0_3)


def test_a_file_of_version_1_loads_and_replaces_no_newer_work(visit_in_chromium):
    page = visit_in_chromium()
    page.goto("/site/chapters/cost.html")
    press(page.locator(COST), "Edit")
    write(page.locator(COST), "# newer")
    content = json.loads((SAMPLES / "work-file-1.json").read_bytes())
    for record in content["records"]:
        record["time"] = 1  # whatever this machine's clock says
    dialog = your_work(page)
    load(dialog, json.dumps(content).encode())
    expect(dialog.locator("summary", has_text="your work here is newer")).to_have_count(1)
    press(dialog, "Cancel")
    expect(dialog.locator("pre")).to_have_text(["# newer"])
    load(dialog, json.dumps(content).encode())
    press(dialog, "Add it to my work")
    expect(dialog.locator("summary", has_text="in use, and 2 set aside")).to_have_count(1)
    expect_code(page.locator(COST), "# newer")
    expect(page.locator(EXERCISE).get_by_text("✓ Solved")).to_be_visible()


def test_work_goes_to_another_machine_as_text(visit_in_chromium):
    here, there = visit_in_chromium(), visit_in_chromium()
    markup = "<img src=x onerror=alert(1)> θ"
    for page, code in (there, "# older"), (here, markup):
        page.goto("/site/chapters/cost.html")
        press(page.locator(COST), "Edit")
        write(page.locator(COST), code)
    content, dialog = downloaded(here), your_work(there)
    later = json.dumps(json.loads(content) | {"version": 2}).encode()
    damaged = content.replace(b'"earlier": []', b'"earlier": [7]')
    for wrong, fact in (content[:-9], "cut short"), (later, "later version"), (damaged, "damaged"):
        load(dialog, wrong)
        expect(dialog.get_by_role("status")).to_contain_text(fact)
    load(dialog, content)
    expect(dialog.locator("summary")).to_contain_text("will replace your older work")
    press(dialog, "Add it to my work")
    expect(dialog.locator("pre")).to_have_text([markup, "# older"])
    expect_code(there.locator(COST), markup)
    assert not there.workers


def file_with(record, **changes):
    file = {"format": "ngml-work", "version": 1, "records": [record | changes]}
    return json.dumps(file).encode()


def test_the_preview_of_a_file_says_what_loading_then_does(visit_in_chromium):
    page = visit_in_chromium()
    page.goto("/site/chapters/cost.html")
    box = page.locator(COST)
    press(box, "Edit")
    write(box, "# mine")
    (record,) = json.loads(downloaded(page))["records"]
    time = record["time"]
    aside = {"code": record["original"], "earlier": [{"code": "# aside", "solved": False}]}
    dialog = your_work(page)
    for changes, promise, in_box in [
        ({}, "is already here", "# mine"),
        ({"code": "# older", "time": 1}, "will be set aside, since", "# mine"),
        (aside | {"time": time + 1}, "will be set aside, and so will your older work", None),
        ({"code": "# newer", "time": time + 2}, "will be added (in use", "# newer"),
        ({"code": "# stale", "original": "def cost(): ...", "time": time + 3}, "(not in use", None),
    ]:
        load(dialog, file_with(record, **changes))
        expect(dialog.locator("summary")).to_contain_text(promise)
        press(dialog, "Add it to my work")
        expect(dialog.get_by_role("status")).to_be_focused()
        shown = box.locator(".code-box:visible .cm-line")
        expect(shown).to_have_text([in_box] if in_box else [])
    expect(dialog.locator("pre")).to_have_count(5)


def test_loading_a_file_runs_none_of_its_code(visit_in_chromium):
    page = visit_in_chromium()
    page.goto("/site/chapters/cost.html")
    press(page.locator(HYPOTHESIS), "Edit")
    page.locator(HYPOTHESIS).get_by_role("textbox").press("Control+End")
    page.keyboard.type("  # mine")
    (record,) = json.loads(downloaded(page))["records"]
    page.goto("/site/playground.html")
    bar = page.locator(".edits")
    press(bar, "Use them here")
    dialog = your_work(page)
    code = record["code"].replace("    return", "    print('from the file')\n    return")
    load(dialog, file_with(record, code=code, time=record["time"] + 1))
    press(dialog, "Add it to my work")
    expect(bar).to_contain_text("not in use here")
    expect(page.locator(".outputs[aria-busy=true]")).to_have_count(0)
    expect(page.locator(".outputs", has_text="from the file")).to_have_count(0)


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_the_focus_stays_in_view_after_the_dialog_and_the_bar(visit_in_chromium, options):
    page = visit_in_chromium(**options)
    page.goto("/site/chapters/cost.html")
    press(page.locator(COST), "Edit")
    write(page.locator(COST), "# mine")
    if options:
        page.get_by_role("button", name="site navigation").press("Enter")
    for place in ".sidebar-drawer", ".edits":
        opener = page.locator(place).get_by_role("button", name="Your work")
        opener.press("Enter")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.keyboard.press("Escape")
        expect(opener).to_be_focused()
        expect(opener).to_be_in_viewport()
    press(page.locator(".edits"), "Put them aside")
    expect(page.locator("article :focus")).to_be_in_viewport()


@pytest.mark.parametrize(
    "refusal",
    [
        """Object.defineProperty(window, "localStorage", {
             configurable: true, get() { throw new DOMException("Denied", "SecurityError") } })""",
        """Storage.prototype.setItem = (key) => {
             if (key.startsWith("ngml")) throw new DOMException("Full", "QuotaExceededError") }""",
    ],
    ids=["denied", "full"],
)
def test_the_page_works_where_storage_is_refused(visit_in_chromium, refusal):
    page = visit_in_chromium()
    page.add_init_script(refusal)
    page.goto("/site/playground.html")
    example = page.locator(".example").first
    open_and_write(example, "6 * 7")
    expect(example.get_by_text("will not keep your work")).to_be_visible()
    press(example, "Reset")
    press(example, "Bring back your edit")
    expect_code(example, "6 * 7")
    assert [record["code"] for record in json.loads(downloaded(page))["records"]] == ["6 * 7"]
    page.goto("/site/search.html?q=sigmoid")
    expect(page.locator("ul.search a").first).to_be_visible()

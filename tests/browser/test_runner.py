"""The examples run in the page."""

import pytest
from playwright.sync_api import expect

# Runs the examples of the given pages, hidden ones too, and tells where the outputs differ in kind
# from those of the build.
RUN_ALL = """async (names) => {
  const python = await import("/site/_static/run/python.js");
  const { default: temml } = await import("/site/_static/runtime/temml/temml.mjs");
  const faults = [], strictly = { displayMode: true, throwOnError: true };
  for (const name of names) {
    const html = await (await fetch(`/site/${name}`)).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    const earlier = [];
    for (const box of page.querySelectorAll(".example")) {
      const outputs = [], code = box.dataset.code;
      await python.run(
        { code, earlier, keepGoing: true },
        { onStatus() {}, onOutput: (kind, text) => outputs.push({ kind, text }) },
      );
      earlier.push(code);
      for (const kind of ["error", "warning", "figure", "working"]) {
        const got = outputs.filter((output) => output.kind === kind).map(({ text }) => text);
        const wanted = kind === "error"
          ? box.textContent.split("Traceback (most recent call last)").length - 1
          : box.querySelectorAll(`.output-${kind}`).length;
        if (got.length !== wanted) faults.push(`${name}: ${wanted} ${kind}s in ${code}: ${got}`);
        if (kind === "working")
          got.forEach((tex) => temml.renderToString(tex, strictly));
      }
    }
  }
  return faults;
}"""


@pytest.fixture(scope="module", autouse=True)
def page_with_two_examples(page):
    page.goto("/site/playground.html")


@pytest.fixture
def examples(page):
    yield page.locator(".example.editable")
    while (edited := page.locator(".example.editing")).count():
        press(edited.first, "Reset")


def press(example, name):
    example.get_by_role("button", name=name, exact=True).press("Enter")


def finish(example):
    expect(example.get_by_role("button", name="Run", exact=True)).to_be_visible()
    return example.locator(".live")


def start(example, code):
    example.get_by_role("textbox").fill(code)
    example.get_by_role("textbox").press("Control+Enter")


def run(example, code):
    start(example, code)
    return finish(example)


def open_editor(example):
    press(example, "Edit and run")
    finish(example)
    expect(example.get_by_role("status")).to_contain_text("Done")


def test_every_example_runs_under_pyodide(page, built):
    site = built / "site"
    paths = [path for path in site.rglob("*.html") if b'<div class="example' in path.read_bytes()]
    names = sorted(path.relative_to(site).as_posix() for path in paths)
    assert names
    assert page.evaluate(RUN_ALL, names) == []


def test_edit_run_and_reset(examples):
    example = examples.last  # it runs without a fault only if the earlier one ran first
    open_editor(example)
    original = example.get_by_role("textbox").input_value()
    assert ">>>" not in original

    shown = run(
        example,
        "from ngml import LinearRegression, explain, plot\n"
        "print('<b>', 6 * 7)\n"
        "[1, 2] * 2\n"
        "explain.inverse([[1, 2], [3, 4]])\n"
        "plot.losses()\n"
        "model = LinearRegression(method='descent', max_steps=2).fit([0, 1, 2], [4, 7, 7])\n"
        "1 / 0\n"
        "print('not reached')",
    )
    expect(shown.locator(".output-text")).to_have_text(["<b> 42\n[1, 2, 1, 2]"])
    expect(shown.locator(".output-working math")).to_be_visible()
    expect(shown.locator(".output-figure svg")).to_be_visible()
    expect(shown.locator(".output-warning")).to_contain_text("ConvergenceWarning")
    expect(shown.locator(".output-error")).to_contain_text("Line 7: ZeroDivisionError")
    expect(run(example, "print(")).to_contain_text("SyntaxError")

    press(example, "Reset")
    expect(example.locator(".highlight-pycon")).to_be_visible()
    expect(shown).to_be_empty()
    open_editor(example)
    expect(example.get_by_role("textbox")).to_have_value(original)


def test_an_example_sees_the_edits_above_it_and_nothing_else(examples):
    first, second = examples.nth(0), examples.nth(1)
    open_editor(first)
    open_editor(second)
    run(first, "trail = ['first']")
    for _ in range(2):
        shown = run(second, "trail.append('second'); late = 1; trail")
        expect(shown).to_have_text("['first', 'second']")
    expect(run(first, "late")).to_contain_text("NameError")


def test_a_runaway_loop_can_be_stopped(examples):
    example = examples.first
    open_editor(example)
    start(example, "while True:\n    print('again')")
    expect(example.locator(".live")).to_contain_text("There is more output")
    press(example, "Stop")
    expect(example.get_by_role("status")).to_have_text("Stopped.")
    expect(run(example, "6 * 7")).to_have_text("42")

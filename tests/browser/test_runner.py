"""The examples run in the page."""

import pytest
from playwright.sync_api import expect
from reader import code_in, expect_code, press, write

# Runs the examples of the given pages, hidden ones too, and tells where the outputs differ in kind
# from those of the build.
RUN_ALL = """async ([names, files]) => {
  const worker = new Worker(files.worker, { type: "module" });
  worker.postMessage(files);
  const run = (request, outputs) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => {
      if (data.kind === "done") resolve(JSON.parse(data.text));
      else if (data.kind === "failed") reject(new Error(data.text));
      else outputs.push(data);
    };
    worker.postMessage(request);
  });
  const { default: temml } = await import(files.temml);
  const faults = [], strictly = { throwOnError: true };
  const typeset = (html) => {
    const working = new DOMParser().parseFromString(html, "text/html");
    for (const tex of working.querySelectorAll(".tex"))
      temml.renderToString(tex.textContent, strictly);
  };
  for (const name of names) {
    const html = await (await fetch(`/site/${name}`)).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    const examples = [];
    for (const box of page.querySelectorAll(".example")) {
      const outputs = [], code = box.dataset.code;
      examples.push({ code, original: code, alone: "alone" in box.dataset });
      examples.at(-1).expected = box.dataset.raises?.split(" ") ?? [];
      const result = await run({ examples }, outputs);
      if (!result.finished || result.faults.length) faults.push(`${name}: ${code} did not finish`);
      for (const kind of ["error", "warning", "figure", "working"]) {
        const got = outputs.filter((output) => output.kind === kind).map(({ text }) => text);
        const wanted = kind === "error"
          ? box.textContent.split("Traceback (most recent call last)").length - 1
          : box.querySelectorAll(`.output-${kind}`).length;
        if (got.length !== wanted) faults.push(`${name}: ${wanted} ${kind}s in ${code}: ${got}`);
        if (kind === "working") got.forEach(typeset);
      }
    }
    for (const { dataset } of page.querySelectorAll(".practice")) {
      const drawn = await run({ problem: { topic: dataset.topic ?? "", seed: 1 } }, []);
      if (JSON.stringify(drawn.problem) !== JSON.stringify(JSON.parse(dataset.problem)))
        faults.push(`${name}: the page draws another problem: ${drawn.problem.question}`);
      [drawn.problem.html, drawn.solution].forEach(typeset);
    }
  }
  worker.terminate();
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


def finish(example):
    expect(example.get_by_role("button", name="Run", exact=True)).to_be_visible()
    return example.locator(".live")


def start(example, code):
    write(example, code)
    example.get_by_role("textbox").press("Control+Enter")


def run(example, code):
    start(example, code)
    return finish(example)


def open_editor(example):
    press(example, "Edit and run")
    finish(example)
    expect(example.get_by_role("status")).to_contain_text("Done")


def test_every_example_and_problem_runs_under_pyodide(page, built, origin):
    site = built / "site"
    paths = [path for path in site.rglob("*.html") if b'<div class="example' in path.read_bytes()]
    names = sorted(path.relative_to(site).as_posix() for path in paths)
    assert names
    runtime = (site / "_static" / "runtime").iterdir()
    files = {p.name.partition("-")[0]: f"{origin}/site/_static/runtime/{p.name}" for p in runtime}
    assert page.evaluate(RUN_ALL, [names, files]) == []


def test_edit_run_and_reset(examples):
    example = examples.last  # it runs without a fault only if the earlier one ran first
    open_editor(example)
    original = code_in(example)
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
    expect(shown.locator(".output-working math").first).to_be_visible()
    expect(shown.locator(".output-figure svg")).to_be_visible()
    expect(shown.locator(".output-warning")).to_contain_text("ConvergenceWarning")
    expect(shown.locator(".output-error")).to_contain_text("Line 7: ZeroDivisionError")
    expect(run(example, "print(")).to_contain_text("SyntaxError")

    press(example, "Reset")
    expect(example.locator(".highlight-pycon")).to_be_visible()
    expect(shown).to_be_empty()
    open_editor(example)
    expect_code(example, original)


def test_an_example_sees_the_edits_above_it_and_nothing_else(examples):
    first, second = examples.nth(0), examples.nth(1)
    open_editor(first)
    open_editor(second)
    run(first, "trail = ['first']")
    for _ in range(2):
        shown = run(second, "trail.append('second'); late = 1; trail")
        expect(shown).to_have_text("['first', 'second']")
    expect(run(first, "late")).to_contain_text("NameError")


def test_an_error_above_is_shown_and_leaves_no_old_values(examples):
    first, second = examples.nth(0), examples.nth(1)
    open_editor(first)
    open_editor(second)
    expect(second.get_by_role("status")).to_have_text("Done, after the example above.")

    for code, error in [("x = [5, 6]\ny = [1, oops]", "Line 2: NameError"), ("y = [", "Syntax")]:
        run(first, code)
        shown = run(second, "x, y")
        expect(shown.locator(".fault")).to_contain_text(error)
        expect(shown.locator(".output-error")).to_contain_text("x is not set, because")
    expect(run(second, "6 * 7").locator(".output-text")).to_have_text("42")
    expect(second.get_by_role("status")).to_have_text("An example above failed. This one ran.")
    shown.get_by_role("link", name="An example under “Your own numbers”").click()
    expect(first.get_by_role("textbox")).to_be_focused()


def test_output_that_is_out_of_date_is_marked(examples):
    first, second = examples.nth(0), examples.nth(1)
    note = second.locator(".note:visible")
    open_editor(first)
    expect(note).to_have_count(0)
    write(first, "x, y = [0, 1], [3, 5]")
    expect(note).to_contain_text("this is the book's output")

    open_editor(second)
    expect(run(second, "y")).to_have_text("[3, 5]")  # though the edit above was never run
    expect(second.get_by_role("status")).to_contain_text("after the example above (1 edited)")
    expect(note).to_have_count(0)
    write(second, "x")
    expect(note).to_contain_text("the code has changed")
    run(second, "x")
    press(first, "Reset")
    expect(note).to_contain_text("an example above has changed")


def test_figures_show_from_a_loop_a_list_and_print(examples):
    example = examples.first
    open_editor(example)
    shown = run(
        example,
        "from ngml import plot\n"
        "for sigma in 1, 2:\n"
        "    plot.gaussian([sigma])\n"
        "    sigma\n"
        "print('losses:', plot.losses())\n"
        "[plot.losses(), plot.losses()]",
    )
    expect(shown.locator(".output-figure")).to_have_count(5)
    expect(shown.locator(".output-text")).to_have_text(["losses:"])


def test_a_pasted_session_runs(examples):
    example = examples.first
    open_editor(example)
    session = ">>> for k in 1, 2:\n...     print(10 * k)\n...\n10\n20\n\nk / 0"
    shown = run(example, session)
    expect(shown.locator(".output-text")).to_contain_text("not run: lines 4, 5.) 10 20")
    expect(shown.locator(".output-error")).to_contain_text("Line 7: ZeroDivisionError")
    expect(run(example, "print('''\n>>> kept''')")).to_have_text(">>> kept")


def test_an_edited_example_can_be_stepped_through_both_ways(examples):
    first, second = examples.nth(0), examples.nth(1)
    open_editor(first)
    open_editor(second)
    write(first, "x, y = [0, 1], [5, 9]\ndef guess():\n    return [1, 2]")
    write(second, "import ngml\nngml.regression.cost(guess(), x, y)")
    press(second, "Step through")
    stepper = finish(second).locator(".output-stepper")
    lit, slider = stepper.locator(".lit"), stepper.get_by_role("slider")
    expect(lit).to_have_text("import ngml")
    seen = []
    while "sum_of_squares +" not in lit.inner_text():
        seen.append(lit.inner_text().strip())
        assert len(seen) < 40
        slider.press("ArrowRight")
    assert "return [1, 2]" in seen  # the source of the example above
    total = stepper.locator(".variable", has_text="sum_of_squares")
    expect(total).to_contain_text("52")  # (1 − 5)² + (3 − 9)²
    slider.press("ArrowLeft")
    expect(total).to_have_count(0)

    shown = run(second, "from ngml import explain\nexplain.trace(guess)")
    expect(shown.locator(".lit")).to_contain_text("return [1, 2]")


def test_a_double_click_runs_once(examples):
    example = examples.first
    open_editor(example)
    write(example, "import time\ntime.sleep(0.5)\n6 * 7")
    example.get_by_role("button", name="Run", exact=True).dblclick()
    expect(finish(example)).to_have_text("42")


def test_a_runaway_loop_can_be_stopped(examples):
    example = examples.first
    open_editor(example)
    start(example, "while True:\n    print('again')")
    expect(example.locator(".live")).to_contain_text("There is more output")
    press(example, "Stop")
    expect(example.get_by_role("status")).to_have_text("Stopped.")
    expect(run(example, "6 * 7")).to_have_text("42")


def test_a_change_to_the_library_lasts_only_as_long_as_its_example(examples):
    first, second = examples.nth(0), examples.nth(1)
    open_editor(first)
    open_editor(second)
    patch = "from ngml import regression\nregression.cost = len"
    ask = "from ngml import regression\nregression.cost.__name__"
    run(second, patch)
    expect(run(second, ask)).to_have_text("'cost'")
    run(first, patch)
    expect(run(second, ask)).to_have_text("'len'")
    press(first, "Reset")
    expect(run(second, ask)).to_have_text("'cost'")


def test_stepping_shows_an_endless_loop_and_the_last_lines_value(examples):
    example = examples.first
    open_editor(example)
    write(example, "def f(a):\n    return 6 * a\nf(7)")
    press(example, "Step through")
    expect(finish(example).locator(".lit")).to_be_visible()
    example.page.keyboard.press("End")  # It has the keys at once.
    expect(example.locator(".outcome")).to_have_text("returns 42")
    write(example, "import time\nwhile True:\n    time.sleep(0.1)")
    press(example, "Step through")
    expect(finish(example).locator(".output-warning")).to_contain_text("was stopped")
    expect(example.get_by_role("status").first).to_contain_text("Too long to step through")
    expect(example.locator(".count")).to_have_text("Step 1 of 13")


def test_stepping_through_an_exercise_shows_the_whole_verdict(examples):
    example = examples.first
    open_editor(example)
    code = "import ngml\ndef cost(theta, X, y):\n    return 0\n"
    code += "ngml.check.exercise('regression.cost', cost)"
    verdict = run(example, code).inner_text()
    assert len(verdict) > 300
    press(example, "Step through")
    expect(finish(example).locator(".lit")).to_be_visible()
    assert example.locator(".output-wrong").inner_text() == verdict


def test_a_phones_punctuation_is_read_and_input_is_explained(examples):
    example = examples.first
    open_editor(example)
    code = 'print(“it’s – so”, ‘a’, "“kept” —", 5 – 3, 5\xa0— 4, −1)  # don’t'
    expect(run(example, code)).to_have_text("it’s – so a “kept” — 2 1 -1")
    expect(run(example, "x = input('x?')")).to_contain_text("Put the value in the code")


def test_a_failing_example_keeps_a_name_that_only_its_comprehension_used(examples):
    first, second = examples.nth(0), examples.nth(1)
    open_editor(first)
    open_editor(second)
    write(first, "globals()['k'] = 7\nsquares = [k * k for k in oops]")
    expect(run(second, "k").locator(".output-text")).to_have_text("7")


@pytest.mark.parametrize(
    ("above", "code"),
    [
        ("steps = (k for k in range(9))", "next(steps)"),
        (
            "from itertools import count\nnext_step = (lambda c: lambda: next(c))(count())",
            "next_step()",
        ),
        ("class Tally:\n    n = -1", "Tally.n += 1\nTally.n"),
    ],
    ids=["generator", "closure", "class"],
)
def test_running_again_gives_the_same_result(examples, above, code):
    first, second = examples.nth(0), examples.nth(1)
    open_editor(first)
    open_editor(second)
    write(first, above)
    for _ in range(2):
        expect(run(second, code)).to_have_text("0")


def test_changing_the_books_variables_lasts_for_one_run(examples):
    second = examples.nth(1)
    open_editor(second)
    for _ in range(2):
        expect(run(second, "x.append(4)\nx")).to_have_text("[0, 1, 2, 3, 4]")


def test_the_pages_limits_are_named_as_such(examples):
    example = examples.first
    open_editor(example)
    for code in "breakpoint()", "import pdb; pdb.set_trace()", "ngml.explain.debug(sum, [1])":
        shown = run(example, f"import ngml\nfor _ in 1, 2:\n    {code}\n6 * 7")
        expect(shown.locator(".output-warning")).to_contain_text("no debugger")
        expect(shown.locator(".output-text")).to_have_text("42")
    expect(run(example, "import numpy")).to_contain_text("The page has only ngml")


@pytest.mark.parametrize(("line", "word"), [("import numpy", "numpy"), ("input()", "input()")])
def test_a_solution_that_needs_what_the_page_lacks_gets_no_verdict(examples, solution, line, word):
    example = examples.first
    open_editor(example)
    shown = run(example, "from ngml import check\n" + solution.replace("\n", f"\n    {line}\n", 1))
    expect(shown.locator(".output-warning")).to_contain_text("cannot be marked here")
    expect(shown.locator(".output-warning")).to_contain_text(word)
    expect(shown.locator(".output-wrong, .output-right")).to_have_count(0)


def test_a_right_solution_that_is_too_long_to_step_through_gets_no_verdict(examples, solution):
    example = examples.first
    open_editor(example)
    wait = "\n    while time.monotonic() < end:\n        time.sleep(0.1)\n"
    code = "import time\nfrom ngml import check\nend = time.monotonic() + 60\n"
    write(example, code + solution.replace("\n", wait, 1))
    press(example, "Step through")
    expect(finish(example).locator(".lit")).to_be_visible()
    expect(example.get_by_role("status").first).to_contain_text("Too long to step through")
    expect(example.locator(".output-wrong, .output-error")).to_have_count(0)


def test_a_saved_figure_is_offered_and_numpy_is_not(examples):
    example = examples.first
    open_editor(example)
    shown = run(example, "from ngml import plot\nplot.losses().save('losses.svg')")
    with example.page.expect_download() as download:
        shown.get_by_role("link", name="Download losses.svg").click()
    assert download.value.path().read_text("utf-8").startswith("<svg")
    shown = run(
        example, "import ngml\nngml.check.exercise('linalg.product', lambda A, B: A.dot(B))"
    )
    expect(shown.locator(".output-wrong")).to_contain_text("no attribute 'dot'")
    expect(shown).not_to_contain_text("numpy")

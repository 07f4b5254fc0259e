"""--predict and --report."""

import csv
import errno
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pytest import approx

from ngml import KernelSVM, data, plot
from ngml.kernels import Gaussian

HOSTILE = "<script>alert(1)</script>\x1b[2J"


def test_predictions_are_a_clean_csv_with_a_line_for_every_row(run, notes, save):
    new = save("note,X", "a,10", "b,NA", "c,-10")
    code, out, err = run("regress", notes, "--predict", new, "--no-fill")
    assert (code, out) == (0, "row,predicted_y\n1,16.7\n2,\n3,-7.3\n")
    assert "y = 4.7 + 1.2 * x" in err and "in row 2, x is missing, so there is no" in err


def test_json_holds_the_predictions(facts, notes, save):
    found = facts("regress", notes, "--degree", 2, "--no-fill", "--predict", save("x", "NA", "2"))
    assert found["terms"] == ["x", "x^2"]
    assert found["predictions"] == [None, approx(7.6)]  # 4.2 + 2.7x − 0.5x²


def test_a_file_without_a_header_gives_the_features_or_all_columns(facts, save):
    path = save("1,0,0", "3,1,0", "4,0,1", "6,1,1")
    for new in (save("2,1", name="features.csv"), save("0,2,1", name="all.csv")):
        assert facts("regress", path, "--target", 1, "--predict", new)["predictions"] == approx([8])


def test_a_bad_file_to_predict_is_named(refusal, notes, save):
    assert "for --predict" in refusal("regress", notes, "--predict", save("z", "1"))
    assert "not a number" in refusal("regress", notes, "--predict", save("x,z", "a,1", "b,2"))
    assert "only once" in refusal("regress", "-", "--predict", "-", code=2)


@pytest.mark.parametrize(
    "label, safe",
    [("=1+1", "'=1+1"), ("@a", "'@a"), ("-2+3", "'-2+3"), ("+a", "'+a"), ("a;=b", "a;'=b")],
)
def test_formulas_are_neutralised(run, save, label, safe):
    path = save("x,y", [1, f'"{label}"'], [2, f'"{label}"'], "8,cat", "9,cat")
    out = run("classify", path, "--predict", path).out
    assert [row[1] for row in csv.reader(out.splitlines())][1:] == [safe, safe, "cat", "cat"]


@pytest.mark.parametrize(
    "flags, figures, words",
    [
        ("regress --target a --features b", 3, "while it was held out"),
        ("regress --target a --features b --alpha 0.5", 4, "α = 0.5"),
        ("regress --target a --degree 2 --lam 1", 1, "predicted a"),
        ("classify --model logistic --features a", 1, "probability of y"),
        ("classify --model linear --features a,b --search", 2, "Accuracy in the search"),
        ("classify --kernel chi-square --features a,b", 1, "The decision boundary"),
        ("fit", 0, "<th>recall</th>"),
    ],
)
def test_reports(run, clouds, tmp_path, flags, figures, words):
    code, _, err = run(*flags.split(), clouds, "--report", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert code == 0, err
    assert page.count("<svg") == figures and words in page and "cannot be shown" not in page
    assert not re.search(r"<script|<link|src=|@import|XᵀX|y is 1 where|x₁", page)
    assert "from clouds.csv</h1>\n<p>On rows that it had not seen" in page


@pytest.mark.parametrize("flags", ["--sigma 0.05", "--sigma 20", "--search"])
def test_the_picture_is_of_the_stated_model(facts, reference_data, tmp_path, monkeypatch, flags):
    drawn, iris = [], reference_data / "wild/iris.data"
    monkeypatch.setattr(plot, "boundary", lambda *a, **k: drawn.append(a) or plot.losses())
    report = ["--report", tmp_path / "o.html"]
    facts("classify", iris, *report)
    assert not drawn  # Four features have no true picture.
    found = facts("classify", iris, *flags.split(), "--features", "1,2", *report)
    chosen = data.read_table(iris).select(features=[1, 2])
    stated = KernelSVM(found["C"], Gaussian(found["sigma"]), scale=True).fit(chosen.X, chosen.y)
    ((model, X, _),) = drawn
    assert model.predict(X) == [f"x5 = {label}" for label in stated.predict(chosen.X)]


@pytest.mark.parametrize("features", ["a", "a,b"])
@pytest.mark.parametrize(("command", "classes"), [("fit", 2), ("classify", 3)])
def test_the_key_of_a_picture_names_the_target(run, save, tmp_path, features, command, classes):
    path = save("a,b,c,won", *([i, i % 3, i % 5, i // 6] for i in range(6 * classes)))
    run(command, path, "--features", features, "--report", tmp_path / "o.html")
    page = (tmp_path / "o.html").read_text("utf-8")
    assert ">won = 0<" in page and ">y = " not in page


def test_category_values_stay_text(run, save, tmp_path):
    rows = [[i, [HOSTILE, "=1+1", "!"][i % 3], "=A1" if i % 3 else HOSTILE] for i in range(24)]
    path = save("x,=c,y", *rows)
    flags = ["--features", "=c", "--model", "linear", "--report", tmp_path / "o.html"]
    _, out, err = run("fit", path, *flags, "--predict", path)
    page = (tmp_path / "o.html").read_text("utf-8")
    assert "<script" not in page and "\x1b" not in out + err + page
    for svg in re.findall("<svg.*?</svg>", page, re.DOTALL):
        assert "=c = <script>" in "".join(ElementTree.fromstring(svg).itertext())
    assert "<td>=c = &lt;script&gt;" in page and "\n2,'=A1\n" in out


@pytest.mark.parametrize("command", ["regress", "classify"])
def test_users_text_stays_text(run, save, tmp_path, command):
    low, high = (0, 1) if command == "regress" else (HOSTILE, "b")
    path = save([HOSTILE + "x", HOSTILE], [1, low], [2, low], [3, high], ["NA", high])
    _, out, err = run(command, path, "--report", tmp_path / "out.html", "--predict", path)
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "<script" not in page and "&lt;script&gt;" in page
    assert "\x1b" not in out + err + page


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_a_report_never_overwrites_an_input(refusal, notes, save, tmp_path, link):
    new = save("x", "1")
    for source in (notes, new):
        before, report = source.read_bytes(), source
        if link:
            link(source, report := tmp_path / f"{source.stem}.html")
        flags = ["--predict", new, "--report", report]
        assert "overwrite" in refusal("regress", notes, *flags, code=2)
        assert source.read_bytes() == before


def test_a_report_that_cannot_be_written_is_refused_before_reading(refusal, tmp_path):
    (tmp_path / "folder.html").mkdir()
    for report in (tmp_path, tmp_path / "folder.html", tmp_path / "absent" / "out.html"):
        assert "cannot be written" in refusal("regress", tmp_path / "no.csv", "--report", report)


def test_a_failure_leaves_the_report_as_it_was(refusal, save, tmp_path):
    old = save("earlier", name="old.html")
    for report in (old, tmp_path / "new.html"):
        refusal("regress", tmp_path / "no.csv", "--report", report)
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "earlier\n"


def test_a_full_disk_leaves_the_earlier_report_whole(refusal, notes, save, monkeypatch):
    old, write_bytes = save("earlier", name="old.html"), Path.write_bytes

    def fill_the_disk(path, content):
        write_bytes(path, content[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert "No space left" in refusal("regress", notes, "--report", old)
    assert old.read_text() == "earlier\n" and set(old.parent.iterdir()) == {old, notes}


def test_a_report_does_not_replace_other_data(refusal, notes, save):
    other = save("x,y", "1,2", name="other.csv")
    assert "overwrite" in refusal("regress", "--report", other, notes, code=2)
    assert other.read_text() == "x,y\n1,2\n"


def test_new_rows_do_not_guess_against_the_first_files_decimal_mark(facts, refusal, save):
    old = save("x;y", "0,5;1", "1.000;2.000", "1.500,5;3.001")  # y = 2x
    new = save("x", "1.200", name="new.csv")
    assert "--decimal" in refusal("regress", old, "--predict", new)
    for x, y in ("1.200", 2400), ("1,200", 2.4):
        found = facts("regress", old, "--predict", save("x", x, name="new.csv"), "--decimal", ",")
        assert found["predictions"] == pytest.approx([y])


@pytest.mark.parametrize("lines", [["x,z", "0,0", ",", "1,0"], ["x", "0", "", "1", ""]])
def test_a_blank_row_among_the_new_gets_a_line(run, notes, save, lines):
    _, out, err = run("regress", notes, "--predict", save(*lines))
    assert out.splitlines()[1:] == ["1,4.7", "2,6.5", "3,5.9"]
    assert "in row 2, x is missing, and taken as 1.5" in err

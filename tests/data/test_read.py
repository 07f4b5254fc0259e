"""The forms in which people save a table, and the files that must be refused."""

import contextlib
import io
import sys

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from ngml.data import read_table
from ngml.errors import DataError


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("read") / "table.csv"

    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


PLAIN = "área,rooms,price\n1250.5,3,210000\n80,2,-1.5\n95.25,4,99\n"
ROWS = [[1250.5, 3, 210000], [80, 2, -1.5], [95.25, 4, 99]]
HEADER, BODY = PLAIN.split("\n", 1)
GERMAN = PLAIN.replace(",", ";").replace(".", ",")
FORMS = {
    "commas": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "single spaces": PLAIN.replace(",", " "),
    "aligned": "  área rooms  price\n1250.5     3 210000\n    80\t2   -1.5 \n 95.25  4  99",
    "decimal commas": GERMAN,
    "decimal commas, tabs": GERMAN.replace(";", "\t"),
    "decimal commas, spaces": GERMAN.replace(";", "  "),
    "decimal commas, quoted": 'área,rooms,price\n"1250,5",3,210000\n80,2,"-1,5"\n"95,25",4,99',
    "thousands commas": PLAIN.replace("1250.5", '"1,250.5"').replace("210000", '"210,000"'),
    "thousands points": GERMAN.replace("1250", "1.250").replace("210000", "210.000"),
    "thousands spaces": GERMAN.replace("1250", "1 250").replace("210000", "210\u202f000"),
    "thousands apostrophes": PLAIN.replace("1250", "1'250").replace("210000", "210’000"),
    "exponents and signs": PLAIN.replace("210000", "+2.1E5").replace("-1.5", "−.15e+1"),
    "utf-8 with mark": PLAIN.encode("utf-8-sig"),
    "utf-16 little": ("\ufeff" + PLAIN).encode("utf-16-le"),
    "utf-16 big": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "separate accents": PLAIN.replace("á", "a\u0301"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "cr cr lf": PLAIN.replace("\n", "\r\r\n"),
    "title": "Houses\n" + PLAIN,
    "title with commas": "Houses, flats, and more\n\n" + PLAIN,
    "padded title": "Houses,,\n,,\n" + PLAIN,
    "title over tabs": "House prices 2024\n" + PLAIN.replace(",", "\t"),
    "title over spaces": "Prices of the houses in town\n" + PLAIN.replace(",", " "),
    "export details": "Exported:,2024-01-05\nRows,3\nBy,Ann\nTool,Calc\nYear,2024,\n" + PLAIN,
    "comments": "# size, rooms, price\n# 3 rows\n" + PLAIN,
    "group names": "house,,sale\n" + PLAIN,
    "sep line": "sep=;\n" + GERMAN,
    "sep line with bars": "sep=|\n" + PLAIN.replace(",", "|"),
    "blank rows": "\n" + PLAIN.replace("\n", "\n  \n"),
    "separator-only rows": PLAIN.replace("\n", "\n,,\n"),
    "trailing separator": PLAIN.replace("\n", ",\n"),
    "trailing separator in the data": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "trailing separator in the header": HEADER + ",\n" + BODY,
    "quoted": '"' + PLAIN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "padded": PLAIN.replace(",", " , ").replace("80", ' "80" '),
    "padded with tabs": PLAIN.replace(",", ",\t"),
    "a Markdown fence": f"```csv\n{PLAIN}```\n",
    "doubled tabs": PLAIN.replace(",", "\t").replace("80\t", "80\t\t"),
    "doubled tabs in the header": PLAIN.replace(",", "\t").replace("rooms", "\trooms"),
    "currency": PLAIN.replace("210000", '"$210,000"').replace("-1.5", "-$1.5"),
    "accounting": PLAIN.replace("210000", '" $ 210,000.00 "').replace("-1.5", " $ (1.50)"),
    "euros": GERMAN.replace("210000", "210.000,00 €").replace("-1,5", "-1,50\xa0€"),
    "arff": "% Houses\n@RELATION h\n@ATTRIBUTE área REAL\n@attribute 'rooms' {2,3,4}\n"
    f"@attribute price numeric\n\n@data\n% a comment\n{BODY}",
    "totals": PLAIN + "Total,9,210097.5\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(read, form):
    table = read(FORMS[form])
    assert (table.names, table.rows) == (["área", "rooms", "price"], ROWS)
    assert table.has_header and table.shape == (3, 3)


@pytest.mark.parametrize(
    "above", ["", "Houses\n", "Houses,,\n", "# a, b, c, d\n", "A, b, c, d\n\n"]
)
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_no_header(read, above, separator):
    table = read((above + BODY).replace(",", separator))
    assert (table.names, table.has_header, table.rows) == (["x1", "x2", "x3"], False, ROWS)
    assert len(table.notices) == bool(above)


@pytest.mark.parametrize(
    ("above", "separator"),
    [("House prices, Malta", ","), ("Exported by;Jane\nDate;today", ";"), ("House prices", " ")],
)
def test_a_title_as_wide_as_the_table(read, above, separator):
    table = read(f"{above}\n" + "size,price\n1,2\n3,4\n".replace(",", separator))
    assert (table.names, table.rows) == (["size", "price"], [[1, 2], [3, 4]])


def test_what_is_skipped_is_reported(read):
    assert read(PLAIN).notices == []
    title, total = read("Houses\n\n" + PLAIN + "Total,9,1\n").notices
    assert "above line 3" in title and "line 7" in total


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PLAIN.encode("utf-16"))))
    table = read_table("-")
    assert table.rows == ROWS
    assert repr(table) == "<Table of 3 rows: área, rooms, price>"


@pytest.mark.parametrize(
    "text, names, row",
    [
        ("sample id\tx\nSample 1\t2\nSample 2\t3", ["sample id", "x"], ["Sample 1", 2]),
        ("home town  x\nNew York   2\nRome       3", ["home town", "x"], ["New York", 2]),
        ("at,y\n2024-01-01 10:00,2", ["at", "y"], ["2024-01-01 10:00", 2]),
        ("who,tel,y\nA B,5 12 22,5\nC D,5 12 23,6", ["who", "tel", "y"], ["A B", "5 12 22", 5]),
        ("tags,x\na;b,2\nc;d,3", ["tags", "x"], ["a;b", 2]),
        ('"size\n(m²)",x\n1,2\n3,4', ["size (m²)", "x"], [1, 2]),
        ('"","x","y"\n"1",5,7\n"2",6,8', ["x1", "x", "y"], [1, 5, 7]),
        ("RI,Na\n1,2\n3,4", ["RI", "Na"], [1, 2]),
        ("x,X\n1,2\n3,4", ["x", "X_2"], [1, 2]),
        ("#,y\n1,2\n2,4", ["#", "y"], [1, 2]),
        ("house size\n1650", ["house size"], [1650]),
        ("label,dna\n+,ac\n-,gt\n+,aa\n-,tt", ["label", "dna"], ["+", "ac"]),
        ("+ ac\n- gt\n+ aa", ["x1", "x2"], ["+", "ac"]),
        ("x\ty\tz\n\t2\t3\n4\t\t6", ["x", "y", "z"], [None, 2, 3]),
    ],
)
def test_awkward_names_and_cells(read, text, names, row):
    table = read(text)
    assert (table.names, table.rows[0]) == (names, row)


def test_header_overrides_detection(read):
    numbered = "7,8,9\n1,5,2\n"
    assert "use --header" in read(numbered).notices[0]
    assert read(numbered, header=True).names == ["7", "8", "9"]
    assert read("a,b\n1,2\n", header=False).rows == [["a", "b"], [1, 2]]


@pytest.mark.parametrize(
    "text, point, comma",
    [("x;y\n1;1,234", 1234, 1.234), ("x;y\n1;1.234", 1.234, 1234), ("x\ty\n1\t1,234", 1234, 1.234)],
)
def test_an_ambiguous_number_needs_the_decimal_mark(read, text, point, comma):
    with pytest.raises(DataError, match=r"Line 2, column 'y'.*--decimal"):
        read(text)
    assert read(text, decimal=".").rows == [[1, point]]
    assert read(text, decimal=",").rows == [[1, comma]]


@pytest.mark.parametrize(
    "text, value, noticed",
    [
        ("x;y\n1;1,234\n2;0,5", 1.234, False),
        ("x;y\n1,5;1,234", 1.234, False),
        ("x;y\n1,5;1.234", 1234, True),
        ("x;y\n1;1,234\n2;1,000,000", 1234, True),
        ("x;y\n1;0,234", 0.234, False),
        ("x,y\n1,1.234", 1.234, False),
        ('x,y\n1,"1,234"', 1234, True),
        ("x\ty\n1\t1.234", 1.234, True),
    ],
)
def test_context_settles_a_number(read, text, value, noticed):
    table = read(text)
    assert (table.rows[0][1], bool(table.notices)) == (value, noticed)


def test_one_column_of_decimal_commas(read):
    for text in ("size\n1,5\n2,25\n", "size\n1,5\n2\n3\n", "size\n1,5\n2,5\n3\n"):
        with pytest.raises(DataError, match="--decimal"):
            read(text)
        assert read(text, decimal=",").rows[0] == [1.5]


def test_formatted_numbers_get_one_notice(read):
    table = read('a,b,c,d\n10.5%,"$1,200","1.200,50 €",(300)\n-2 %, $-   ,- €,5')
    assert table.rows == [[10.5, 1200, 1200.5, -300], [-2, 0, 0, 5]]
    (notice,) = table.notices
    assert "'$1,200' was read as 1200." in notice and "'(300)' was read as -300." in notice


@pytest.mark.parametrize("options", [{}, {"fill": True}, {"categories": True, "fill": True}])
def test_an_ambiguous_price_is_an_error_only_if_it_is_used(read, options):
    text = "x;price;y\n1;5 €;2\n2;1.200 €;4\n3;5 €;5\n4;1.200 €;9"
    assert read(text).select(features="x", **options).X == [[1], [2], [3], [4]]
    for target in "y", "price":
        with pytest.raises(DataError, match=r"Line 3.*1.2 or 1200.*--decimal"):
            read(text).select(target, **options)
    assert read(text, decimal=",").select(**options).X[:2] == [[1, 5], [2, 1200]]


def test_one_ambiguous_price_is_neither_guessed_nor_filled_in(read):
    table = read("price;y\n5 €;2\n1.200 €;4\n7 €;5")
    assert table.rows[1] == ["1.200 €", 4]
    with pytest.raises(DataError, match="--decimal"):
        table.select(fill=True)


@pytest.mark.parametrize("separator", " \t,;")
def test_the_unnamed_row_numbers_of_r_are_an_index(read, separator):
    chosen = read('"x" "y"\n"1" 5 7\n"2" 6 8'.replace(" ", separator)).select()
    assert (chosen.features, chosen.X, chosen.y) == (["x"], [[5], [6]], [7, 8])
    assert "index" in chosen.notices[0]


def test_a_doubled_tab_is_a_missing_cell_where_the_row_needs_one(read):
    table = read("1\t2\t0\n3\t\t4\t1\n5\t6\t1\n3\t\t1")
    assert table.rows == [[1, 2, 0], [3, 4, 1], [5, 6, 1], [3, None, 1]]


def test_years_are_names_unless_the_column_goes_on_like_them(read):
    table = read("Country,2000,2010,2020\nA,1,2,\nB,2,4,\nC,3,6,")
    assert table.names == ["Country", "2000", "2010", "2020"] and table.select().y == [2, 4, 6]
    assert "--no-header" in table.notices[0]
    assert read("Source,Bank\n\nplace,code,2021,2020\nA,a,1,2\nB,b,2,4").names[2] == "2021"
    assert read("1950,2010\n1890,2150\n1400,1700").shape == (3, 2)


def test_missing_says_which_words_are_gaps(read):
    text = "x,region\n-999,NA\n-999.0,EU\n,none\n4,AS"
    assert [row[1] for row in read(text, missing=[]).rows] == ["NA", "EU", "none", "AS"]
    table = read(text, missing=[-999, "None"])
    assert table.rows == [[None, "NA"], [None, "EU"], [None, None], [4, "AS"]]
    assert read('x\n1\n""\n-', missing="-").rows == [[1], [None], [None]]


def test_names_for_a_file_with_or_without_a_header(read):
    for text in (BODY, PLAIN):
        table = read(text, names=["a", "b", "c"])
        assert (table.names, table.rows) == (["a", "b", "c"], ROWS)
        assert table.match(["c", "a"])[0] == [210000, 1250.5]
    with pytest.raises(DataError, match=r"2 name.*3 column"):
        read(BODY, names=["a", "b"])


def test_libsvm(read):
    table = read("# two classes\n-1\n+1 1:0.125 3:2 # first\n-1 2:1.234\n")
    assert (table.names, table.has_header) == (["x1", "x2", "x3", "label"], False)
    assert table.rows == [[0, 0, 0, -1], [0.125, 0, 2, 1], [0, 1.234, 0, -1]]
    assert read("1 0:5 1:6").names == ["x0", "x1", "label"]


def octave(name, *rows, kind="matrix"):
    size = f"# rows: {len(rows)}\n# columns: {len(rows[0].split())}\n"
    return f"# name: {name}\n# type: {kind}\n{size}" + "".join(f" {r}\n" for r in rows) + "\n\n"


def test_octave(read):
    X, y = octave("X", "1 2.125", "NA 4"), octave("y", "0", "1")
    table = read("# Created by Octave 9.2.0\n" + X)
    assert (table.names, table.rows) == (["x1", "x2"], [[1, 2.125], [None, 4]])
    table = read(X + y)
    assert (table.names, table.rows) == (["X1", "X2", "y"], [[1, 2.125, 0], [None, 4, 1]])


@pytest.mark.parametrize(
    "content, message",
    [
        (b"PK\x03\x04\x14\0", "workbook.*CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook.*CSV"),
        (b"MATLAB 5.0 MAT-file \0\x01IM", "binary .mat.*csvwrite"),
        (b"Octave-1-L\0", "binary .mat"),
        (b"\x1f\x8b\x08\0", "not text.*UTF-8"),
        ("", "empty"),
        ("\ufeff \n,,\n", "empty"),
        ("x,y\n1,2\n3\n4,5\n6,7\n", "line 3 has 1 cell.*has 2"),
        ("x,y\n1,2\n3,1,200\n4,5\n6,7\n", "line 3 has 3 cell"),
        ("x,y\n5,1,200\n3,2,300\n", "line 1 has 2 cell"),
        ('"x" "y"\n"ab" 5 7\n"cd" 6 8', "line 1 has 2 cell.*row names"),
        ("x,y\n1,1,200\n2,2,300\n", "line 1 has 2 cell"),
        ("1,2\n3,4,5\n6,7,8\n", "line 1 has 2 cell"),
        ("size\n1 200\n2 300\n", "Line 2.*could be one number"),
        ('x,y\n1,"a\n2,b\n3,c\n', "Line 2.*quote"),
        ("1 1:2\n1 1:2 1:3\n", "Line 2.*LIBSVM"),
        ("1 1:2\n1 3\n", "Line 2.*LIBSVM"),
        ("1 999999999999:1\n", "limits are 10,000 columns"),
        ("1 9999:1\n" * 1001, "10,000,000 cells"),
        ("1," * 10_000 + "1", "10,001 columns"),
        ("3 qid:1 1:1 2:1\n2 qid:1 1:0 2:1", "ranking. Delete the qid"),
        ("@relation r\n@attribute a real\n@data\n{0 1}", "sparse ARFF.*CSV"),
        (" 1.0e+00 2.0e+00\n" * 9000 + " -1.0e+00\n" * 9000, r"save -ascii.*\[X y\]"),
        (" 1.0e+00\n 1.0e+00 2.0e+00", "save -ascii"),
        ("| x | y |\n|:--|--:|\n| 1 | 2 |", "Markdown table.*sep="),
        ('[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', "JSON.*CSV"),
        ("\\begin{tabular}{rr}\nx & y \\\\\n1 & 2 \\\\\n\\end{tabular}", "LaTeX.*CSV"),
        ("<!DOCTYPE html>\n<p>1,2</p>", "HTML.*CSV"),
        ("1\t2\t3\n4\t5\n6\t7\t8", "line 2 has 2"),
        (octave("X", "1", "2") + octave("y", "1"), "'y'.*same number of rows"),
        (octave("X", "1 2", "3"), "'X'.*complete"),
        (octave("X", "1", "2", "3").replace(" 3\n\n", ""), "complete"),
        (octave("z", "(1,2)", kind="complex matrix"), "not a real matrix"),
        ("# name: A\n# type: matrix\n# ndims: 3\n 1 1 2\n 5\n 6\n", "not a real matrix"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals_say_why(read, content, message):
    with pytest.raises(DataError, match=message):
        read(content)


def test_bad_paths_and_options(read, tmp_path):
    for path in tmp_path, tmp_path / "no", 3:
        with pytest.raises(DataError, match="path"):
            read_table(path)
    for options in ({"decimal": ";"}, {"header": 0}, {"header": "yes"}):
        with pytest.raises(DataError, match="must be"):
            read(PLAIN, **options)
    with pytest.raises(DataError, match="no data"):
        read("x,y\n", header=True)
    with pytest.raises(DataError, match="50 MB"):
        read(b"1" * 50_000_001)


PIECES = [*',,;\t "\n\n\n\r#:.-?', "1", "25", "1,234", "1.5", "x", "y", "NA", "inf", "1e999"]
PIECES += [*"$%()", "2000", "2024-01-31", "@attribute a real\n@data\n"]
PIECES += ["Total", "1 2:3", "sep=;\n", "# name: v\n# type: scalar\n", '""', "\xa0", "²", "\ufeff"]
TABLE_LIKE = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@settings(max_examples=500)
@given(
    st.binary() | TABLE_LIKE,
    st.sampled_from([None, ".", ","]),
    st.sampled_from([None, True, False]),
)
def test_any_bytes_give_a_table_or_a_data_error(read, content, decimal, header):
    try:
        table = read(content, decimal=decimal, header=header)
    except DataError:
        return
    assert [len(row) for row in table.rows] == [len(table.names)] * table.shape[0]
    for use in (table.select, lambda: table.select(1, [2]), lambda: table.match(table.names)):
        with contextlib.suppress(DataError):
            use()
    with contextlib.suppress(DataError):
        chosen = table.select(categories=True, fill=True)
        assert len(chosen.X) + chosen.rows_dropped == table.shape[0] and None not in chosen.X


@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 3), min_size=1),
    st.sampled_from([",", ";", "\t", " "]),
    st.sampled_from([".", ","]),
    st.booleans(),
)
@example([(0.5, 1.5, 2.5)], "\t", ",", False)
def test_floats_survive_exactly(read, rows, separator, decimal, header):
    assume(separator != decimal)
    lines = [separator.join(repr(x).replace(".", decimal) for x in row) for row in rows]
    table = read("\n".join([separator.join("abc")] * header + lines), decimal=decimal)
    assert table.rows == [list(row) for row in rows]


def test_another_code_page_must_be_named(tmp_path):
    path = tmp_path / "towns.csv"
    path.write_bytes("город,цена\n1,2\n".encode("cp1251"))
    with pytest.raises(DataError, match=r"--encoding.*cp1252"):
        read_table(path)
    assert read_table(path, encoding="cp1251").names == ["город", "цена"]
    for name in "nonsense", "base64":
        with pytest.raises(DataError, match="no encoding"):
            read_table(path, encoding=name)


def test_thousands_among_hundreds_are_ambiguous(tmp_path):
    path = tmp_path / "houses.csv"
    path.write_text("size,price\n1.050,2100\n758,1516\n2.831,5662\n982,1964\n")
    with pytest.raises(DataError, match=r"'1\.050' could be 1\.05 or 1050"):
        read_table(path)
    assert [read_table(path, decimal=mark).rows[0][0] for mark in ".,"] == [1.05, 1050]


@pytest.mark.parametrize(
    "text, cell",
    [
        ('x,note\n1,"say ""hi"" , ok"\n2,b\n', 'say "hi" , ok'),
        ('x,note\n1,"a\n--|--\nb"\n2,b\n', "a\n--|--\nb"),
        ('x,note\n1,"a\n```\nb"\n2,b\n', "a\n```\nb"),
        ("@attribute x real\n@attribute note string\n@data\n1,'O\\'Neil'\n2,b\n", "O'Neil"),
        ("@attribute x real\n@attribute n string\n@data\n1,'a \"b\", c'\n2,b\n", 'a "b", c'),
    ],
)
def test_quoted_text_is_read_as_written(tmp_path, text, cell):
    (tmp_path / "table.csv").write_text(text)
    assert read_table(tmp_path / "table.csv").rows == [[1, cell], [2, "b"]]

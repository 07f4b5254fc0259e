"""Choosing X and y from a table, and lining up new examples with them."""

import pytest

from ngml.data import read_table
from ngml.errors import DataError


@pytest.fixture
def table(tmp_path):
    def table(*lines):
        (tmp_path / "table.csv").write_text("\n".join(lines), encoding="utf-8")
        return read_table(str(tmp_path / "table.csv"))

    return table


def test_rows_with_a_missing_cell_are_dropped_and_counted(table):
    chosen = table("x,y", "1,2", "2,NA", "3,6", "nan,8").select()
    assert (chosen.X, chosen.y, chosen.rows_dropped) == ([[1], [3]], [2, 6], 2)
    assert chosen.notices == ["Dropped 2 of 4 rows for a missing value in x, y."]


@pytest.mark.parametrize("missing", ["", "NA", "NaN", "n/a", "?", "#N/A", "NULL"])
def test_a_missing_cell_counts_only_in_a_used_column(table, missing):
    data = table(f"1,{missing},3", "4,5,6")
    assert data.rows == [[1, None, 3], [4, 5, 6]]
    assert (data.select().rows_dropped, data.select(features=[1]).rows_dropped) == (1, 0)


@pytest.mark.parametrize("target, features", [("A", ["c", " b"]), (1, [3, 2]), ("1", ("3", "B"))])
def test_columns_go_by_name_or_number(table, target, features):
    chosen = table("a,b,C", "1,2,3").select(target, features)
    assert (chosen.target, chosen.features, chosen.X, chosen.y) == ("a", ["C", "b"], [[3, 2]], [1])


def test_index_empty_and_text_columns_are_left_out(table):
    chosen = table(",HouseId,town,x,notes,y,more", "0,17,Rome,1,,5,", "1,12,Oslo,2,,7,").select()
    assert (chosen.features, chosen.target) == (["x"], "y")
    left_out, target = chosen.notices
    assert "'x1', 'HouseId' (an index" in left_out and "'town' (line 2 has 'Rome': text" in left_out
    assert "'notes', 'more' (empty)" in left_out and "target" in target


@pytest.mark.parametrize("lines", [["x,y"], ["acid,y"], []])
def test_counting_up_does_not_make_an_index(table, lines):
    assert table(*lines, "0,4", "1,7", "2,7", "3,8").select().X == [[0], [1], [2], [3]]


def test_a_measurement_named_like_an_index_is_kept(table):
    assert table("index,NO,y", "0.5,1.5,1", "0.7,2.5,2").select().features == ["index", "NO"]


@pytest.mark.parametrize(
    "cell, why",
    [
        ("about 5", "not a number"),
        ("#DIV/0!", "not a number"),
        ("1_000", "not a number"),
        ("-Inf", "infinite"),
        ("1e999", "too large"),
        ("2,5", "decimal mark"),
    ],
)
@pytest.mark.parametrize("line", [2, 3, 4])
def test_a_fault_is_an_error_only_where_it_is_used(table, cell, why, line):
    lines = ["a;b;y", "1;0.5;2", "3;1.5;4"]
    lines.insert(line - 1, f"5;{cell};6")
    data = table(*lines)
    for use in (data.select, lambda: data.select("b"), lambda: data.match(["b"])):
        with pytest.raises(DataError, match=f"Line {line}, column 'b': '{cell}'.*{why}"):
            use()
    assert len(data.select(features="a").X) == 3


@pytest.mark.parametrize(
    "lines, message",
    [
        (["town,y", "Rome,abc", "Oslo,2", "Bern,3"], "Line 2, column 'y'"),
        (["x,y", "m²,EUR", "1,2", "3,4"], "Line 2.*units"),
        ([",x,y", "-,m,kg", "1,2,3", "2,4,5"], "Line 2.*units"),
        (["1,abc", "2,3", "4,5"], "Line 1.*--header"),
        (["Rome,1,abc", "Oslo,2,3", "Bern,4,5"], "Line 1.*--header"),
    ],
)
def test_a_word_in_the_first_row_is_not_taken_for_a_header(table, lines, message):
    with pytest.raises(DataError, match=message):
        table(*lines).select(features=[1] if len(lines[0].split(",")) == 2 else None)


def test_whole_targets_are_ints(table):
    assert repr(table("1,0.0", "2,1.0").select().y) == "[0, 1]"
    assert repr(table("1,0", "2,1.5").select().y) == "[0.0, 1.5]"


def test_text_as_labels_and_as_the_only_feature(table):
    data = table("dna,n,kind", "acg,1,yes", "NA,2,no", "ttg,3,no")
    assert data.select().y == ["yes", "no", "no"]
    assert data.select(features=["dna"]).X == ["acg", "ttg"]
    assert data.select(features=["dna", "n"]).X == [[0, 1], [1, 3]]


@pytest.mark.parametrize(
    "target, features, message",
    [
        ("z", None, "no column 'z', only a, b, c"),
        (0, None, "from 1 to 3"),
        (4, None, "from 1 to 3"),
        (None, ["a", "c"], "only once"),
        (None, ["a", 1], "only once"),
        (None, [], "empty"),
        (None, None, "Every row has a missing value, in a, b"),
    ],
)
def test_bad_choices(table, target, features, message):
    with pytest.raises(DataError, match=message):
        table("a,b,c", "1,,3", ",5,6").select(target, features)


@pytest.mark.parametrize(
    "lines, features, expected",
    [
        (["B,note,a", "2,hi,1", "NA,NA,NA", "4,,3"], ["a", "b"], [[1, 2], None, [3, 4]]),
        (["a,b,y", "1,2,"], ["a", "b"], [[1, 2]]),
        (["1650,3"], ["a", "b"], [[1650, 3]]),
        (["1650 3"], ["a", "b"], [[1650, 3]]),
        (["NA,NA", "1,2"], ["a", "b"], [None, [1, 2]]),
        (["a,b", "NA,NA"], ["a", "b"], [None]),
        (["1650"], ["a"], [[1650]]),
        (["NA"], ["a"], [None]),
        (["a", "NA"], ["a"], [None]),
        (["a", "1", "NA", '""', "2.5"], ["a"], [[1], None, None, [2.5]]),
        (["a", '"1,650"'], ["a"], [[1650]]),
        (["acgt"], ["dna"], ["acgt"]),
        (["DNA", "acgt", "?", "ttga"], ["dna"], ["acgt", None, "ttga"]),
        (["name,dna", "S1,acgt"], ["dna"], ["acgt"]),
        (["0 2:5", "0 1:4"], ["x1", "x2", "x3"], [[0, 5, 0], [4, 0, 0]]),
        (["0 2:5"], ["a", "b"], [[0, 5]]),
    ],
)
def test_match_gives_an_entry_for_every_row(table, lines, features, expected):
    assert table(*lines).match(features) == expected


@pytest.mark.parametrize(
    "lines, message",
    [
        (["a,c", "1,2"], "no column 'b'"),
        (["1,2,3"], "3 column.*2 feature"),
        (["a,b", "1,big"], "Line 2, column 'b'"),
        (["a,b"], "no data"),
    ],
)
def test_match_refuses_what_does_not_fit(table, lines, message):
    with pytest.raises(DataError, match=message):
        table(*lines).match(["a", "b"])


def test_every_row_of_totals_is_skipped(table):
    data = table("name,x,y", "a,1,2", "b,3,6", "Total,4,8", "Average,2,4")
    assert data.select().y == [2, 6] and "line 4, line 5" in data.notices[0]


def test_a_class_called_average_is_not_a_total(table):
    assert table("grade,x", "average,1", "good,2", "average,3").shape == (3, 2)


def test_a_total_under_another_name_gets_a_notice(table):
    rows = ["x,y", "3,10", "1,20", "4,30", "1,40", "5,50"]
    assert "sum of the rows above on line 7" in table(*rows, "14,150").select().notices[0]
    assert table(*rows, "14,151").select().notices == []
    assert table("x,y", "1,2", "2,4", "3,6").select().notices == []


@pytest.mark.parametrize("stray", ["-", "–", ".", "#DIV/0!", "#NAME?"])
def test_dashes_and_errors_never_make_a_column_text(table, stray):
    with pytest.raises(DataError, match=r"Line 3, column 'b'.*write NA"):
        table("a,b,y", "1,5,2", f"2,{stray},4", f"3,{stray},6").select()


def test_the_example_of_text_is_a_word(table):
    chosen = table("a,b,y", "1,5,2", "2,few,4", "3,many,6").select()
    assert chosen.features == ["a"] and "'b' (line 3 has 'few'" in chosen.notices[0]


def test_labels_that_differ_only_in_case_get_a_notice(table):
    (notice,) = table("x,y", "1,Yes", "2,no", "3,yes").select().notices
    assert "'Yes', 'yes'. Such spellings count as the same" in notice and "'no'" not in notice


def test_an_index_that_is_used_gets_a_notice(table):
    data = table("Student,x,id", *(f"{i},{i % 3},{i + 50}" for i in range(1, 11)))
    feature, target = data.select().notices
    assert "'Student' counts up by one" in feature and "'id' is the target" in target
    assert data.select("id", ["x"]).notices == []


def test_labels_that_look_like_something_else_get_a_notice(table):
    assert '--missing ""' in table("x,y", "1,NA", "2,EU", "3,AS").select().notices[-1]
    (notice,) = table("x,y", "1,1.1", "2,1.10", "3,2").select().notices
    assert "'1.1', '1.10'. Such spellings count as the same" in notice


def test_an_unknown_separator_gets_its_remedy(table):
    with pytest.raises(DataError, match=r"sep=\|"):
        table("x|y", "1|2", "3|4").select()

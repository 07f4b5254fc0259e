"""Tables that could be read wrongly. Each gives the right values, or names the cause."""

import pytest

from ngml.data import read_table
from ngml.errors import DataError

AS_THE_COMMAND = {"categories": True, "fill": True}


@pytest.fixture
def read(tmp_path):
    """Lines are separated by " / "."""

    def read(text, **options):
        (tmp_path / "table.txt").write_text(text.replace(" / ", "\n") + "\n", encoding="utf-8")
        return read_table(tmp_path / "table.txt", **options)

    return read


@pytest.mark.parametrize("odd_rows", [{1}, {1, 3}, range(1, 20, 2), range(1, 20)], ids=len)
@pytest.mark.parametrize(
    "usual, odd",
    [
        ("{}", "{}K"),
        ("{} MW", "{} mW"),
        ("{} Mb", "{} MB"),
        ("{} g", "{} kg"),
        ("${}", "${}K"),
        ("£{}", "£{}m"),
        ("${}", "€{}"),
        ("{}%", "0.{}"),
    ],
)
def test_mixed_units_are_an_error_wherever_the_column_is_used(read, usual, odd, odd_rows):
    cells = [(odd if i in odd_rows else usual).format(i + 1) for i in range(20)]
    table = read("x,y / " + " / ".join(f"{cell},{i * i}" for i, cell in enumerate(cells)))
    for options in ({}, AS_THE_COMMAND):
        for target, features in [("y", None), ("y", ["x"]), ("x", None)]:
            with pytest.raises(DataError, match="'x' mixes units") as error:
                table.select(target, features, **options)
            assert f"line 2 has {cells[0]!r} and line 3 has {cells[1]!r}" in str(error.value)
    assert table.rows[1][0] != 2  # which is the odd cell without its unit


def test_mixed_units_do_no_harm_in_a_column_that_is_not_used(read):
    table = read("seat,views,a,y / 12A,950,1,2 / 14C,2.3K,2,4 / 15F,800,3,5 / 16B,700,5,5")
    assert table.select(features="a").X == [[1], [2], [3], [5]]
    chosen = read("seat,a,y / 12A,1,2 / 14C,2,4 / 15F,3,5").select()
    assert chosen.features == ["a"] and "mixed units: line 2 has '12A'" in chosen.notices[0]


def test_a_few_values_in_mixed_units_are_categories(read):
    rows = [f"{size},{i}" for i, size in enumerate(["500 g", "1 kg", "2 kg"] * 4)]
    chosen = read(" / ".join(["size,y", *rows])).select(**AS_THE_COMMAND)
    assert chosen.features == ["size = 2 kg", "size = 500 g"]


def test_zero_and_a_price_need_no_unit(read):
    table = read("a,b / 2.5 kg,$5 / 0,6 / 3kg,$7")
    assert table.rows == [[2.5, 5], [0, 6], [3, 7]]


HEIGHTS = " / ".join(f"{170 + i},{900 - 10 * i}" for i in range(6))


@pytest.mark.parametrize(
    "text",
    [
        f"0,1 / {HEIGHTS}",
        "0,1 / -0.3,1.2 / 0.8,0.4 / 1.5,-2.1",
        "0,1,2 / 1,2,a / 0,1,b / 2,0,a",
        "0,1,2,3 / 1,0,3,2 / 0,2,2,4 / 1,1,1,1",
        "1,2,3 / 10,20,30 / 11,22,31 / 12,21,35",
        "0,1,price / 170,900,5 / 171,890,6 / 172,880,8",
    ],
)
def test_numbered_columns_are_not_taken_for_an_example(read, text):
    with pytest.raises(DataError, match=r"Line 1.*--header.*--no-header"):
        read(text)
    rows = text.count(" / ")
    assert [read(text, header=header).shape[0] for header in (True, False)] == [rows, rows + 1]


@pytest.mark.parametrize("more", ["", " / 3,7 / 4,9"])
def test_a_first_example_may_be_0_and_1(read, more):
    table = read("0,1 / 1,3 / 2,5" + more)
    assert table.rows[:3] == [[0, 1], [1, 3], [2, 5]] and "Line 1" in table.notices[0]


def test_a_first_row_far_from_all_the_rest_is_named(read):
    assert "Line 1 was read as data" in read(f"400,410 / {HEIGHTS}").notices[0]
    assert read(HEIGHTS).notices == []


TOWNS = "town,x,y / Hull,1,10 / Hull,2,21 / {} / York,3,29 / York,4,42 / York,6,59 / {}"


@pytest.mark.parametrize(
    "first, second",
    [
        ("Hull Total,3,31", "York Total,13,130"),
        ("Hull Total,,31", "York Total,,130 / Grand Total,,161"),
        ("Total Hull,3,31", "Total York,13,130"),
        ("Subtotal,3,31", "Subtotal,13,130"),
        ("Total,3,31", "Total,13,130"),
        ("Hull Average,1.5,15.5", "York Average,4.33,43.3 / Grand Average,3.2,32.2"),
        ("Hull Total,3,31", "York Total,13,130 / North Total,16,161"),
    ],
)
def test_subtotals_are_skipped_and_named(read, first, second):
    table = read(TOWNS.format(first, second))
    assert table.select().y == [10, 21, 29, 42, 59] and "line 4, line 8" in table.notices[0]


def test_subtotals_with_decimal_commas_and_a_year_for_a_label(read):
    table = read(
        "year;y / 2020;1,5 € / 2020;2,25 € / 2020 Total;3,75 € / 2021;4 € / 2021 Total;4 €"
    )
    assert table.rows == [[2020, 1.5], [2020, 2.25], [2021, 4]]


def test_a_subtotal_that_does_not_add_up_is_refused(read):
    with pytest.raises(DataError, match="Line 4 has 'Hull Total'"):
        read(TOWNS.format("Hull Total,3,99", "York Total,13,130"))


@pytest.mark.parametrize("labels", [("", ""), ("Hull Ergebnis", "York Ergebnis")])
def test_subtotals_under_any_label_are_named(read, labels):
    chosen = read(TOWNS.format(f"{labels[0]},3,31", f"{labels[1]},13,130")).select()
    assert "line 4, line 8" in chosen.notices[-1]


def test_subtotals_under_a_header_of_years(read):
    text = TOWNS.format("Hull Total,3,31", "York Total,13,130").replace("x,y", "2020,2021")
    assert read(text).select().y == [10, 21, 29, 42, 59]


def test_excel_s_other_summaries_are_named(read):
    (notice,) = read(TOWNS.format("Hull Max,2,21", "York Count,3,3")).notices
    assert "line 4 ('Hull Max'), line 8 ('York Count')" in notice


@pytest.mark.parametrize("slip", ["cat.", "ｃａｔ"])
def test_labels_that_nearly_agree_are_named(read, slip):
    chosen = read(f"x,y / 1,cat / 2,dog / 3,{slip} / 4,cat").select()
    assert len(set(chosen.y)) == 3 and f"'cat', {slip!r}" in chosen.notices[0]


def test_a_name_or_a_category_may_hold_the_word_total(read):
    assert read("film,x,y / Up,2009,8 / Total Recall,1990,7 / Jaws,1975,8").shape[0] == 3
    assert read("film,x,y / Up,2009,a / Jaws,1975,b / Total Recall,1990,a").shape[0] == 3
    assert read("loss,x / some,1 / total,1 / some,2 / total,9 / some,3").shape[0] == 5


def test_rows_to_predict_are_all_kept(read):
    text = TOWNS.format("Hull Total,3,99", "York Total,13,130")
    assert read(text, keep_blank=True).shape[0] == 7


def arff(rows, *attributes):
    return " / ".join(["@relation r", *(f"@attribute {a}" for a in attributes), "@data", rows])


@pytest.mark.parametrize("rows", ["1,2 / 3,4", "1\t2 / 3\t4", "1 2 % first / % next /  3 , 4,"])
def test_arff_has_the_names_that_it_declares(read, rows):
    table = read(arff(rows, "100 numeric", "200\tREAL % a comment"))
    assert (table.names, table.rows, table.notices) == (["100", "200"], [[1, 2], [3, 4]], [])


def test_arff_values_are_as_declared(read):
    rows = "1,x,007 % first / 2,'5% off',12 / 3,NA,? / 4,X,O'Neil / 5,Total,a b / ?,?,''"
    table = read(arff(rows, "a real", "b {x, X, '5% off', NA, Total}", "c string"))
    assert table.rows == [
        [1, "x", "007"],
        [2, "5% off", "12"],
        [3, "NA", None],
        [4, "X", "O'Neil"],
        [5, "Total", "a b"],
        [None, None, None],
    ]
    assert table.select("b", ["a"]).y == ["x", "5% off", "NA", "X", "Total"]


def test_numbers_that_arff_declares_to_be_categories(read):
    table = read(arff("1,10,5 / 2,11,6 / 3,12,9 / 1,13,2", "zone {1,2,3}", "id string", "y real"))
    assert table.select(categories=True).features == ["zone = 2", "zone = 3"]


@pytest.mark.parametrize(
    "rows, message",
    [
        ("% a comment / {0 1, 1 x}", "Line 6.*sparse ARFF"),
        ("1,x / {1 y}", "Line 6.*sparse ARFF"),
        ("1,x,{3}", "Line 5.*weight"),
        ("1,x / 2,z", "Line 6.*'z' is not among the declared"),
        ("1,x / 2", "Line 6 has 1 value.*declares 2"),
        ("1,x / 2 kg,y", "Line 6.*not a number"),
        ("% nothing", "no data"),
    ],
)
def test_arff_that_breaks_its_declarations_is_refused(read, rows, message):
    with pytest.raises(DataError, match=message):
        read(arff(rows, "a numeric", "b {x,y}")).select()


def test_a_relational_attribute_is_refused(read):
    with pytest.raises(DataError, match=r"Line 2.*type"):
        read(arff("'1,2'", "bag relational", "a numeric"))


@pytest.mark.parametrize(
    "text",
    [
        "x y / 1 170.5 900 / 2 171 890",  # R's write.table(quote = FALSE)
        "x\ty / 1\t170.5\t900 / 2\t171\t890",
        "x;y / 1;170,5;900 / 2;171;890",
        '"x" "y" / "7" 170.5 900 / "3" 171 890',  # after sorting
        " x y / 0 170.5 900 / 1 171 890",  # pandas' to_csv(sep=" ")
        "       x    y / 0  170.5  900 / 1  171.0  890",  # to_string()
        "       x    y / 9  170.5  900 / 4  171.0  890",
    ],
)
def test_row_numbers_under_no_name_are_left_out(read, text):
    chosen = read(text).select()
    assert (chosen.features, chosen.X, chosen.y) == (["x"], [[170.5], [171]], [900, 890])
    assert "index" in chosen.notices[0]


def test_lines_that_are_equally_long_by_chance_are_split_at_each_space(read):
    assert read("sex age y / M 1.234 5 / F 2.345 6").rows == [["M", 1.234, 5], ["F", 2.345, 6]]

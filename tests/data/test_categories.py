"""Categories, dates and gaps."""

import pytest

from ngml import DataError, NgmlWarning, selection
from ngml.data import read_table


@pytest.fixture
def table(tmp_path):
    def table(text, **options):
        (tmp_path / "table.csv").write_text(text.replace(" / ", "\n"), encoding="utf-8")
        return read_table(tmp_path / "table.csv", **options)

    return table


TOWNS = "x,town,y / 1,Rome,1 / NA,Oslo,2 / 3,Rome,3 / 9,Bern,4 / 4,,5 / 5,Oslo,6 / 2,Rome,NA"


def test_nothing_is_encoded_unless_asked(table):
    chosen = table(TOWNS).select()
    assert (chosen.features, chosen.gaps, chosen.bases) == (["x"], ["x"], {})
    assert "--categories" in chosen.notices[0]
    assert table(TOWNS).select(features="town").X[:2] == ["Rome", "Oslo"]


@pytest.mark.parametrize("how", [{"categories": True}, {"features": ["x", "town"]}])
def test_the_base_is_the_commonest_value(table, how):
    chosen = table(TOWNS).select(**how)
    assert (chosen.features, chosen.bases) == (
        ["x", "town = Bern", "town = Oslo"],
        {"town": "Rome"},
    )
    assert chosen.X == [[1, 0, 0], [3, 0, 0], [9, 1, 0], [5, 0, 1]]
    assert "base values town = Rome" in chosen.notices[-1]


def test_of_two_values_the_first_is_the_base(table):
    chosen = table("s,y / yes,1 / yes,2 / no,3").select(categories=True)
    assert (chosen.features, chosen.X) == (["s = yes"], [[1], [1], [0]])


def test_a_lone_category_needs_two_values(table):
    with pytest.raises(DataError, match="'s' is always the same"):
        table("s,y / a,1 / a,2").select(features="s", categories=True)


def test_gaps_are_filled_but_not_in_the_target(table):
    chosen = table(TOWNS).select(categories=True, fill=True)
    assert chosen.features == ["x", "town = Bern", "town = Rome", "town = (missing)"]
    assert (chosen.X[1], chosen.X[4], chosen.rows_dropped) == ([4, 0, 0, 0], [4, 0, 0, 1], 1)
    assert chosen.notices[0].endswith("missing value in y.") and "x, town" in chosen.notices[2]


def test_new_rows_are_encoded_as_the_old_were(table):
    chosen = table(TOWNS).select(categories=True, fill=True)
    new = table("town,x / Rome,NA / ,100 / Paris,7")
    with pytest.warns(NgmlWarning, match=r"row 3 \('Paris'\), town is new, and taken as 'Oslo'"):
        assert new.match(chosen) == [[4, 0, 1, 0], [100, 0, 0, 1], [7, 0, 0, 0]]
    with pytest.raises(DataError, match="give match the Selection"):
        new.match(chosen.features)
    with pytest.warns(NgmlWarning, match="in row 2, town is missing, so there is no prediction"):
        rows = table("1,Bern / 2,NA").match(table(TOWNS).select(categories=True))
    assert rows == [[1, 1, 0], None]


def test_a_category_may_look_like_a_number_in_new_rows(table):
    chosen = table("n,y / 0,1 / 0,2 / 0,2 / 1,3 / 3+,4").select(categories=True)
    assert chosen.features == ["n = 1", "n = 3+"]
    assert table("n / 1 / 0").match(chosen) == [[1, 0], [0, 0]]


def test_new_rows_in_another_unit_get_a_warning(table):
    chosen = table("rate,y / 10%,1 / 20%,2").select()
    with pytest.warns(NgmlWarning, match="'rate' has another unit"):
        assert table("rate / 15").match(chosen) == [[15]]


def test_nothing_from_the_held_out_rows_reaches_the_encoding(table):
    _, held, _, _ = selection.split(range(24), range(24), seed=0)

    def parts(number, category):
        rows = [f"{i if i % 5 else ''},{'abb'[i % 3] if i > 3 else 'c'},{i}" for i in range(24)]
        for i in held:
            rows[i] = f"{number},{category},{i}"
        return table(" / ".join(["x,c,y", *rows])).select(categories=True, fill=True).split()

    (train, gaps), (other, unseen), (third, _) = parts("", ""), parts(999, "new"), parts(-9, "a")
    assert train.X == other.X == third.X
    assert train.features == other.features == unseen.features == ["x", "c = a", "c = c"]
    known = sorted(i for i in range(24) if i % 5 and i not in held)
    middle = (known[(len(known) - 1) // 2] + known[len(known) // 2]) / 2
    assert (gaps.X, unseen.X, gaps.y) == ([[middle, 0, 0]] * 6, [[999, 0, 0]] * 6, held)


def test_what_cannot_be_a_feature_is_left_out_in_one_notice(table):
    header = "id,name,code,note,same,day,x,y"
    rows = [
        f"{i},N{i},{i if i % 11 else 'A 5'},{'' if i else 'hi'},7,2024-01-1{i % 2},{i * i},1"
        for i in range(12)
    ]
    chosen = table(" / ".join([header, *rows])).select(categories=True, fill=True)
    (notice,) = chosen.notices
    assert chosen.features == ["x"] and "'code' (line 2 has 'A 5'" in notice
    for why in (
        "'id' (an index",
        "'name' (text",
        "'note' (mostly",
        "'same' (always",
        "'day' (dates",
    ):
        assert why in notice


def test_a_row_of_units_does_not_cost_every_column(table):
    with pytest.raises(DataError, match="If that line holds units"):
        table("x,s,y / kg,, / 1,a,u / 2,a,v / 3,b,u").select(categories=True)


def test_a_date_that_is_asked_for_counts_days(table):
    dates = table("day,x,y / 1970-01-31,1,1 / 1971-01-01T12:00:00Z,2,2 / NA,3,3")
    chosen = dates.select(features=["day", "x"], fill=True)
    assert [x[0] for x in chosen.X] == [30, 365.5, 197.75] and "1970-01-01" in chosen.notices[-1]
    with pytest.raises(DataError, match="Line 2, column 'day': '2023-02-29' is not a date"):
        table("day,x / 2023-02-29,1").match(chosen)

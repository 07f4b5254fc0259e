"""Categories, dates and gaps."""

import pytest

from ngml import DataError, LinearRegression, NgmlWarning, selection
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
    assert chosen.notices[0].endswith("missing value in y.") and "x, town" in chosen.notices[1]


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


@pytest.mark.parametrize(
    "old, new", [("{}%", "15"), ("{}", "1.5K"), ("{} MW", "15 mW"), ("${}", "€15"), ("{} kg", "15")]
)
def test_new_rows_in_another_unit_are_refused(table, old, new):
    chosen = table(f"rate,y / {old.format(10)},1 / {old.format(20)},2").select()
    with pytest.raises(DataError, match=r"'rate' has .* unit"):
        table(f"rate / {new}").match(chosen)


def test_a_new_price_needs_no_currency_sign(table):
    assert table("price / 15").match(table("price,y / $10,1 / $20,2").select()) == [[15]]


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
        "'name' (line 2 has 'N0': text",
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


def test_genotypes_stay_three(table):
    rows = [f"{('AA', 'Aa', 'aa')[i % 3]},{i % 7},{100 + 10 * (i % 3) + i % 7}" for i in range(60)]
    people = table(" / ".join(["genotype,age,height", *rows]))
    chosen = people.select(categories=True)
    model = LinearRegression().fit(chosen.X, chosen.y)
    assert model.score(chosen.X, chosen.y) == pytest.approx(1)
    new = table("genotype,age / aa,0 / Aa,0").match(chosen)
    assert model.predict(new) == pytest.approx([120, 110])
    assert people.select("genotype").y[:3] == ["AA", "Aa", "aa"]


@pytest.mark.parametrize(
    "spellings, count",
    [
        ("Y y N n", 2),
        ("NO No no yes", 2),
        ("Aaron aaron AARON Lloyd", 2),
        ("AA Aa aa unknown", 4),
        ("AABB AaBb aabb AAbb CC", 5),
        ("A a", 2),
        ("mW MW kW", 3),
    ],
)
def test_spellings_merge_alike_in_a_feature_and_in_the_target(table, spellings, count):
    data = table(" / ".join(["s,x", *(f"{s},{i}" for i, s in enumerate(spellings.split() * 3))]))
    assert len(data.select(categories=True).features) == count - 1
    assert len(set(data.select("s").y)) == count


def test_the_first_file_decides_whether_case_counts(table):
    chosen = table("s,y / A,1 / A,1 / a,2 / a,2").select(categories=True)
    with pytest.warns(NgmlWarning, match="row 3"):
        assert table("s / a / A / b").match(chosen) == [[1], [0], [0]]
    chosen = table("s,y / Y,1 / Y,1 / N,2 / N,2").select(categories=True)
    assert table("s / y / Y").match(chosen) == [[1], [1]]


def powers(form, odd):
    """31 rows of numbers in this form, but for the odd cells, which go by row."""
    rows = [f"{odd.get(i, form.format(50 + 3 * i))},{i % 7},{i % 4}" for i in range(31)]
    return " / ".join(["power,age,y", *rows])


@pytest.mark.parametrize("row", [0, 1, 15, 30])
@pytest.mark.parametrize(
    "form, cell",
    [
        ("{}.5", "7O.5"),
        ("{}", "#DIV/0!"),
        ("{}", "inf"),
        ("{} bhp", " bhp"),
        ("{} bhp", "7O bhp"),
    ],
)
def test_an_unreadable_cell_is_missing_or_an_error(table, form, cell, row):
    cars, place = table(powers(form, {row: cell})), f"Line {row + 2}, column 'power'"
    chosen = cars.select(categories=True, fill=True)
    assert (chosen.features, chosen.gaps) == (["power", "age"], ["power"])
    assert chosen.X == table(powers(form, {row: "NA"})).select(fill=True).X
    assert any(place in notice and "missing" in notice for notice in chosen.notices)
    with pytest.warns(NgmlWarning, match=f"row {row + 1} .*power is missing"):
        assert cars.match(chosen) == chosen.X
    for use in (lambda: cars.select(categories=True), lambda: cars.select("power", fill=True)):
        with pytest.raises(DataError, match=place):
            use()


@pytest.mark.parametrize("form", ["{}", "{} bhp"])
def test_a_few_cells_are_up_to_a_tenth(table, form):
    odd = {0: "bhp", 9: "bhp", 30: "unknown"}
    chosen = table(powers(form, odd)).select(categories=True, fill=True)
    assert all(f"Line {row + 2}, column 'power'" in " ".join(chosen.notices) for row in odd)
    chosen = table(powers(form, odd | {5: "low"})).select(categories=True, fill=True)
    assert chosen.features == ["age"] and "'power'" in chosen.notices[0]


def test_among_few_values_a_slip_is_missing_and_a_repeated_word_is_a_category(table):
    def features(*odd):
        rows = [f"{rooms},{i % 5}" for i, rooms in enumerate([*odd, *[0, 1, 2] * 10])]
        return table(" / ".join(["rooms,y", *rows])).select(categories=True, fill=True).features

    assert features("2O") == ["rooms"]
    assert features("3+", "3+") == ["rooms = 1", "rooms = 2", "rooms = 3+"]


def test_ordinals_are_labels_however_common_one_is(table):
    rows = [f"{i % 7},{'3rd' if i > 1 else '1st'}" for i in range(40)]
    assert set(table(" / ".join(["x,class", *rows])).select().y) == {"1st", "3rd"}

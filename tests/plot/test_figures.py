"""The figures are read back from their SVG, and their geometry is checked in the data's units."""

import math
import random
import re
from fractions import Fraction
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from pytest import approx

from ngml import (
    DataError,
    KernelSVM,
    LandmarkSVM,
    LinearRegression,
    LinearSVM,
    LogisticRegression,
    NgmlError,
    NgmlWarning,
    ShapeError,
    Vector,
    data,
    gradient_descent,
    kernels,
    plot,
    regression,
)
from ngml.extras import KMeans
from ngml.features import polynomial_features
from ngml.optimize import Step
from ngml.plot._svg import MOTION
from ngml.selection import LearningCurve, Search, ValidationCurve

x, y = [0, 1, 2, 3], [4, 7, 7, 8]
# The nearest pair is (1, 1) and (3, 3), so the SVM's score is (x₁ + x₂ − 4) / 2.
POINTS, SIDES = [[0, 0], [1, 1], [3, 3], [5, 3]], [0, 0, 1, 1]
BLUE_AND_RED = "#0072b2", "#d55e00"


class Picture:
    """A figure, parsed. Every figure must be small, self-contained and within its own edges."""

    def __init__(self, figure):
        assert len(figure.svg.encode()) < 300_000
        self.root = ElementTree.fromstring(figure.svg)
        self.texts = ["".join(text.itertext()) for text in self.root.findall(".//{*}text")]
        assert self.root.get("role") == "img" and self.root[0].tag.endswith("title")
        assert not self.root.findall(".//*[@id]")
        assert {style.text for style in self.root.findall(".//{*}style")} <= {MOTION}
        for path in self.root.findall(".//{*}path"):
            assert not re.search("nan|inf", path.get("d"))
        for path in self.root.findall("{*}path") + self.root.findall("{*}g[{*}desc]/{*}path"):
            width = self.numbers("viewBox")[2]
            assert all(0 <= a <= width and 0 <= b <= 450 for l in pixels(path) for a, b in l)

    def numbers(self, attribute):
        return [float(number) for number in self.root.get(attribute).split()]

    def value(self, pixel):
        left, top, right, bottom = self.numbers("data-area")
        x0, x1, y0, y1 = self.numbers("data-range")
        u, v = (pixel[0] - left) / (right - left), (bottom - pixel[1]) / (bottom - top)
        return x0 + u * (x1 - x0), y0 + v * (y1 - y0)

    def names(self):
        return [desc.text for desc in self.root.findall(".//{*}desc")]

    def pixels(self, name):
        groups = [g for g in self.root.findall("{*}g[{*}desc]") if g[0].text == name]
        return [pixel for g in groups for line in pixels(g[1]) for pixel in line]

    def points(self, name):
        return [self.value(pixel) for pixel in self.pixels(name)]

    def bands(self, k):
        """Class k's band in each block, as its centre in the data's units and its area."""
        found = []
        for band in self.root.findall(f"{{*}}path[@fill='{BLUE_AND_RED[k]}']"):
            if size := re.search(r"h([\d.]+)v([\d.]+)", band.get("d")):
                (left, top), (width, height) = pixels(band)[0][0], map(float, size.groups())
                found.append((self.value((left + width / 2, top + height / 2)), width * height))
        return found

    def regions_at(self, point):
        """The numbers of the regions that hold the point: a ray from it crosses them oddly."""
        found = []
        for k, region in enumerate(self.root.findall("{*}path[@fill-rule]")):
            loops = [list(map(self.value, loop)) for loop in pixels(region)]
            edges = [edge for loop in loops for edge in zip(loop[-1:] + loop, loop)]
            crossed = [
                a + (point[1] - b) / (d - b) * (c - a) > point[0]
                for (a, b), (c, d) in edges
                if (b > point[1]) != (d > point[1])
            ]
            found += [k] * (sum(crossed) % 2)
        return found

    def says(self, words):
        return any(words in text for text in self.texts)


def pixels(path):
    lines = re.findall("M([^Mmz]+)", path.get("d"))
    return [[tuple(map(float, pair.split(","))) for pair in line.split()] for line in lines]


def near(points, tolerance=0.01):
    return [approx(tuple(point), abs=tolerance) for point in points]


def descend(alpha, steps, start=(2, 2)):
    return gradient_descent(
        lambda theta: regression.cost(theta, x, y),
        lambda theta: regression.gradient(theta, x, y),
        start,
        alpha=alpha,
        max_steps=steps,
        tolerance=0,
    )


def costs(values):
    return [Step(Vector([0, 0]), J, Vector([0, 0])) for J in values]


def by_lam(values, test=None):
    return ValidationCurve("lam", values, [1] * len(values), test or [2] * len(values))


def table_cost(t0, t1):
    return sum((t0 + t1 * a - b) ** 2 for a, b in zip(x, y)) / 8


class Rule:
    """A classifier that has predict and nothing else."""

    def __init__(self, rule):
        self.predict = lambda X: [rule(*row) for row in X]


# The figure and its axes


EVERY = {
    "fit": lambda **text: plot.fit([2, 2], x, y, **text),
    "cost_surface": lambda **text: plot.cost_surface(x, y, descend(0.1, 3), **text),
    "contour": lambda **text: plot.contour(x, y, **text),
    "history": lambda **text: plot.history(descend(0.1, 3), **text),
    "losses": plot.losses,
    "gaussian": plot.gaussian,
    "boundary": lambda **text: plot.boundary([-4, 1, 1], POINTS, SIDES, **text),
    "projections": lambda **text: plot.projections([-4, 1, 1], POINTS, SIDES, **text),
    "score_grid": lambda **text: plot.score_grid(Search(1, 2, 1, {(1, 2): 1}, None), **text),
    "learning_curve": lambda **text: plot.learning_curve(LearningCurve([5], [1], [0]), **text),
    "validation_curve": lambda **text: plot.validation_curve(by_lam([1]), **text),
    "scatter": lambda **text: plot.scatter(POINTS, SIDES, **text),
    "cost_curve": lambda **text: plot.cost_curve(x, y, 2, **text),
    "descent": lambda **text: plot.descent(x, y, descend(0.1, 3), **text),
}


@pytest.mark.parametrize("name", sorted(set(plot.__all__) - {"Figure"}))
def test_labels_stay_text_and_figures_repeat(name):
    text = {"title": '<b a="1">&\0\ud800\uffff', "xlabel": "</svg>\n]]>", "ylabel": "W" * 10**6}
    figure = EVERY[name](**text)
    picture = Picture(figure)
    assert {'<b a="1">&', "</svg> ]]>"} <= set(picture.texts)
    assert any(re.fullmatch("W{5,99}…W+", text) for text in picture.texts)
    assert figure.svg == figure._repr_svg_() == EVERY[name](**text).svg


def test_save(tmp_path):
    figure = plot.gaussian()
    figure.save(tmp_path / "σ.svg")
    assert (tmp_path / "σ.svg").read_text("utf-8") == figure.svg


@pytest.mark.parametrize("name", ["a.png", "a.PDF"])
def test_saving_in_another_format_says_how_to_convert(tmp_path, name):
    with pytest.raises(NgmlError, match=r"a\.svg.*rsvg-convert.*browser"):
        plot.losses().save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", EVERY)
@pytest.mark.parametrize("label", ["rooms_per_dwelling_" * 3, "MEDIAN VALUE OF HOMES " * 3])
def test_labels_of_50_letters_are_whole(name, label):
    text = {key: f"{key} {label[:50]}" for key in ("title", "xlabel", "ylabel")}
    shown = {words.replace(" ", "") for words in Picture(EVERY[name](**text)).texts}
    assert {words.replace(" ", "") for words in text.values()} <= shown


def test_a_label_that_is_cut_keeps_its_power_of_ten():
    assert Picture(plot.scatter([0, 3e9], [0, 1], xlabel="x" * 500)).says("(×10⁹)")


@pytest.mark.parametrize("name", EVERY)
def test_a_size_changes_nothing_but_the_size(name):
    figure = EVERY[name]()
    old, slide, wide = map(Picture, (figure, figure.resized(1280, 720), figure.resized(2000)))
    assert slide.root.attrib == old.root.attrib | {"width": "1280", "height": "720"}
    (width,), (height,) = old.numbers("width"), old.numbers("height")
    assert wide.numbers("height") == approx([height * 2000 / width], abs=1)
    assert figure.resized(7, 9).resized(int(width)) == figure


@pytest.mark.parametrize(
    ("ends", "expected"),
    [
        ([0, 1], {"0.0", "0.2", "1.0", "x"}),
        ([-30_000, 30_000], {"−30,000", "0", "10,000"}),
        ([2000, 2020], {"2000", "2005", "2020"}),
        ([0, 3e-9], {"0.5", "3.0", "x (×10⁻⁹)"}),
        ([10**9, 10**9 + 6], {"0", "6", "x − 1000000000"}),
    ],
)
def test_ticks_are_round_and_short(ends, expected):
    assert expected <= set(Picture(plot.fit([50, 0], ends, [50, 50])).texts)


@pytest.mark.parametrize(
    "values",
    [[3], [0, 0], [5, 5], [1e-200, 3e-200], [1e-30, 3e-30], [-1e100, 1e100], [1e15, 1e15 + 1]],
    ids=str,
)
def test_one_point_constant_data_and_extreme_ranges(values):
    rows, sides = [[a, a] for a in values], [1, 0][: len(values)]
    assert len(Picture(plot.fit([0, 1], values, values)).pixels("examples")) == len(values)
    for figure in (
        plot.boundary([0, 1, -2], rows, sides),
        plot.boundary([0, 1], values, sides),
        plot.projections([0, 1, 1], rows, sides),
        plot.scatter(rows, sides),
    ):
        assert Picture(figure).pixels("y = 1") or Picture(figure).bands(1)
    Picture(plot.fit([0, 1, 1], rows, values))
    Picture(plot.history(costs(values)))
    Picture(plot.contour(values, values))
    Picture(plot.cost_surface(values, values))
    assert len(Picture(plot.scatter(values, values)).pixels("examples")) == len(values)
    assert Picture(plot.validation_curve(by_lam(values))).pixels("training") or len(values) == 1
    Picture(plot.descent(values, values, costs([1])))


def test_many_rows_are_sampled_but_keep_extremes_and_rare_classes():
    generator = random.Random(0)
    X = [[generator.random(), generator.random()] for _ in range(2500)]
    X[777], labels = [3, 0.5], ["rare" if i == 999 else "usual" for i in range(2500)]
    X[999] = [2, 0.5]  # with room for a marker of its own
    picture = Picture(plot.boundary([-1, 1, 1], X, labels))
    assert picture.says("1,000 of the 2,500") and picture.points("rare") == near([X[999]])
    assert max(picture.points("usual")) == approx((3, 0.5), abs=0.01)
    assert Picture(plot.projections([-1, 1, 1], X, labels)).says("1,000 of the 2,500")
    assert Picture(plot.fit([0, 1], *zip(*X))).says("1,000 of the 2,500")
    assert Picture(plot.descent(*zip(*X), costs([1]))).says("1,000 of the 2,500")
    picture = Picture(plot.scatter(X, labels))
    assert picture.says("1,000 of the 2,500") and picture.points("rare") == near([X[999]])


CORNERS = [(0, 0), (0, 1), (1, 0), (1, 1)]


@pytest.mark.parametrize("draw", [plot.scatter, lambda X, y: plot.boundary([-1.5, 1, 1], X, y)])
def test_the_mixture_at_each_corner_shows(draw):
    X = [corner for corner in CORNERS for _ in range(10)]
    picture = Picture(draw(X, ([0] * 9 + [1]) * 3 + [0] + [1] * 9))
    zeros, ones = picture.bands(0), picture.bands(1)
    assert [at for at, _ in ones] == near(CORNERS, 0.05)
    shares = [one / (zero + one) for (_, zero), (_, one) in zip(zeros, ones)]
    assert shares == approx([0.1, 0.1, 0.1, 0.9], abs=0.01)
    assert picture.says("block") and not picture.pixels("y = 0") + picture.pixels("y = 1")


def test_the_mixture_shows_with_one_feature():
    X, labels = [0] * 400 + [1] * 200, [0] * 300 + [1] * 100 + [0] * 50 + [1] * 150
    picture = Picture(plot.boundary([-1, 2], X, labels))
    areas = [area for k in (0, 1) for _, area in picture.bands(k)]
    assert [area / areas[0] * 300 for area in areas] == approx([300, 50, 100, 150], rel=0.02)
    areas = [area for _, area in Picture(plot.scatter(X, labels)).bands(0)]
    assert [area / areas[0] * 300 for area in areas] == approx([300, 100, 50, 150], rel=0.02)


def test_no_marker_lies_on_one_of_another_class():
    X = [i / 7 for i in range(700)]  # none equal, but all under a pixel from the next
    picture = Picture(plot.boundary([0, 1], X, [int(i % 4 == 0) for i in range(700)]))
    zeros, ones = (sum(area for _, area in picture.bands(k)) for k in (0, 1))
    assert ones / (zeros + ones) == approx(0.25, abs=0.02) and not picture.pixels("y = 1")


def test_one_example_shows_among_a_thousand_of_another_class():
    picture = Picture(plot.scatter([[0, 0]] * 1000, [0] + [1] * 999))
    assert picture.bands(0)[0][1] > 20


def test_scatter():
    assert Picture(plot.scatter(iter(x), y)).points("examples") == near(zip(x, y))
    assert Picture(plot.scatter(POINTS)).points("examples") == near(POINTS)
    picture = Picture(plot.scatter(POINTS, ["a", "<b>", "a", "c"]))
    assert picture.names() == ["<b>", "a", "c"] and picture.points("a") == near(POINTS[::2])


# Regression


@pytest.mark.parametrize(
    ("model", "h"),
    [
        (LinearRegression(scale=True).fit(x, y), lambda a: 4.7 + 1.2 * a),
        (Vector([Fraction(1, 2), 2]), lambda a: 0.5 + 2 * a),
        (lambda row: 4 + math.sqrt(row[0]), lambda a: 4 + math.sqrt(max(a, 0))),
    ],
)
def test_fit_draws_the_examples_and_the_hypothesis(model, h):
    picture = Picture(plot.fit(model, x, y))
    curve = picture.points("h(x)")
    assert picture.points("examples") == near(zip(x, y))
    assert (curve[0][0], curve[-1][0]) == approx((0, 3), abs=0.01)
    assert all(b == approx(h(a), abs=0.02) for a, b in curve)


def test_fit_leaves_room_for_a_curve_between_the_examples():
    picture = Picture(plot.fit(lambda row: row[0] * (2 - row[0]), [0, 2], [0, 0]))
    assert max(b for _, b in picture.points("h(x)")) == approx(1, abs=0.01)


def test_fit_on_two_features_is_predicted_against_actual():
    picture = Picture(plot.fit([1, 1, 2], [[0, 0], [1, 2]], [2, 5]))
    assert picture.points("examples") == near([(2, 1), (5, 6)])
    assert [a - b for a, b in picture.points("a perfect prediction")] == approx([0, 0], abs=0.01)


def test_several_lines_on_one_fit():
    picture = Picture(plot.fit({"flat": [6, 0], 1: lambda row: 20 * row[0]}, x, y))
    assert {round(b, 1) for _, b in picture.points("flat")} == {6}
    assert picture.points("1")[::300] == near([(0, 0), (3, 60)], 0.02)
    picture = Picture(plot.fit({"a": [1, 1, 2], "b": [0, 0, 0]}, [[0, 0], [1, 2]], [2, 5]))
    assert picture.points("a") + picture.points("b") == near([(2, 1), (5, 6), (2, 0), (5, 0)])


def test_fit_on_polynomial_features():
    model = LinearRegression().fit(polynomial_features(x, 2), [1, 2, 5, 10])
    picture = Picture(plot.fit({"model": model, "θ": [1, 0, 1]}, x, y, degree=2))
    for curve in picture.points("model"), picture.points("θ"):
        assert [b for _, b in curve] == approx([1 + a * a for a, _ in curve], abs=0.01)


def test_the_cost_of_one_slope_is_a_parabola():
    # On the line y = x at 1, 2 and 3, J(θ₁) = (1 + 4 + 9) · (θ₁ − 1)² / 6.
    picture = Picture(plot.cost_curve([1, 2, 3], [1, 2, 3], slopes=[Fraction(1, 2), -2]))
    curve = picture.points("J(θ₁)")
    assert [J for _, J in curve] == approx([7 / 3 * (t - 1) ** 2 for t, _ in curve], abs=0.04)
    assert picture.points("θ₁ = 0.5, J = 0.5833") == near([(0.5, 7 / 12)], 0.02)
    assert picture.points("θ₁ = −2, J = 21") == near([(-2, 21)], 0.02)
    assert picture.points("minimum, θ₁ = 1, J = 0") == near([(1, 0)], 0.02)
    assert Picture(plot.cost_curve(x, y)).says("minimum, θ₁ = 3.214")  # Σxy / Σx² = 45/14
    assert Picture(plot.cost_curve(x, [0] * 4)).says("minimum, θ₁ = 0, J = 0")


def frames(picture):
    """Each frame of a film, as its line's ends, its marker and its caption."""
    found = picture.root.findall("{*}g[@class]")
    return [(pixels(line[1])[0], pixels(at[1])[0][0], words.text) for line, at, words in found]


def test_the_film_of_descent_runs_from_the_start_to_the_end():
    picture = Picture(plot.descent(x, y, descend(0.1, 2)))
    film, path = frames(picture), picture.pixels("gradient descent")
    assert [at for _, at, _ in film] == sorted((at for _, at, _ in film), key=path.index)
    assert {at for _, at, _ in film} == set(path)
    assert film[0][2] == "Step 0: θ = (2, 2), J = 1.75" and film[-1][2].startswith("Step 2:")
    hidden = [g.get("visibility") for g in picture.root.findall("{*}g[@class]")]
    assert hidden == ["hidden"] * (len(film) - 1) + [None]


@pytest.mark.parametrize("scale", [False, True])
def test_the_films_line_ends_on_the_examples(scale):
    exact = [1, 3, 5, 7]
    model = LinearRegression("descent", scale=scale).fit(x, exact)
    picture = Picture(plot.descent(x, exact, model))
    ((x0, y0), *_, (x1, y1)), _, _ = frames(picture)[-1]
    for a, b in picture.pixels("examples"):
        assert b == approx(y0 + (a - x0) * (y1 - y0) / (x1 - x0), abs=0.3)


def test_a_film_of_divergence_stays_in_its_frame():
    assert Picture(plot.descent(x, y, descend(1, 200))).says("leaves the picture")


@pytest.mark.parametrize("lam", [0, 8])
def test_each_contour_lies_where_the_cost_is_its_level(lam):
    model = LinearRegression("descent", 0.1, 3, tolerance=0, lam=lam).fit(x, y)
    picture = Picture(plot.contour(x, y, model))
    levels = [name for name in picture.names() if name.startswith("J = ")]
    assert len(set(levels)) == 10
    for name in levels:
        Js = [table_cost(t0, t1) + lam * t1**2 / 8 for t0, t1 in picture.points(name)]
        assert Js and Js == approx([float(name[4:])] * len(Js), rel=0.01)


def test_the_minimum_for_a_feature_far_from_0():
    assert Picture(plot.contour([1.7e9 + a for a in x], y)).says("minimum, J = 0.225")


def test_the_path_of_descent():
    run = descend(0.1, 1)
    picture = Picture(plot.contour(x, y, run))
    assert picture.points("gradient descent") == near([(2, 2), (2.15, 2.125)])
    assert picture.points("minimum, J = 0.225") == near([(4.7, 1.2)])
    assert plot.contour(x, y, run.history) == plot.contour(x, y, run)


def test_a_diverging_path_does_not_shrink_the_bowl():
    calm, wild = (Picture(plot.contour(x, y, descend(alpha, 200))) for alpha in (0.1, 1))
    assert calm.numbers("data-range") == wild.numbers("data-range")
    assert wild.says("leaves the picture") and not calm.says("leaves the picture")
    assert wild.points("gradient descent")[:2] == near([(2, 2), (3.5, 3.25)])
    assert Picture(plot.cost_surface(x, y, descend(1, 200))).says("leaves the picture")


def test_a_model_that_scales_descends_the_scaled_bowl():
    model = LinearRegression("descent", scale=True).fit(x, y)
    picture, best = Picture(plot.contour(x, y, model)), (6.5, 1.2 * math.sqrt(1.25))
    assert picture.points("minimum, J = 0.225") == near([best])
    assert picture.points("gradient descent")[-1:] == near([best])
    with pytest.warns(NgmlWarning, match="give the model"):
        plot.contour(x, y, model.history_)


def test_the_surface_lifts_a_point_by_its_cost():
    # Moving θ₀ alone, J is 0.225 + ½ Δθ₀². So ±2 rises by 2, and ±1 by a quarter of that.
    thetas = [[4.7 + d, 1.2] for d in (-2, -1, 0, 1, 2)]
    run = [Step(Vector(theta), table_cost(*theta), Vector([0, 0])) for theta in thetas]
    picture = Picture(plot.cost_surface(x, y, run))
    path = picture.pixels("gradient descent")
    outer, inner = (path[2][1] - (path[i][1] + path[4 - i][1]) / 2 for i in (0, 1))
    assert outer > 10 and inner == approx(outer / 4, abs=0.2)
    assert picture.pixels("minimum, J = 0.225") == [path[2]]


# Curves


def test_history_is_the_cost_by_step():
    picture = Picture(plot.history({Fraction(1, 10): costs([4, 2, 1]), "mine": costs([4, 3])}))
    assert picture.points("α = 0.1") == near([(0, 4), (1, 2), (2, 1)])
    assert picture.points("mine") == near([(0, 4), (1, 3)])


def test_history_takes_a_log_scale_for_a_wide_range():
    picture = Picture(plot.history({"a": costs([100, 1, 0.001, 0])}))
    assert picture.points("a") == near([(0, 2), (1, 0), (2, -3), (3, -3)])
    assert "10⁻³" in picture.texts


@pytest.mark.parametrize("log", [None, False, True])
def test_a_diverging_run_does_not_flatten_the_others(log):
    picture = Picture(plot.history({"down": costs([4, 1]), "up": costs([4, 1e9, 1e308])}, log))
    (_, start), (_, end) = picture.pixels("down")
    assert end - start > 50 and picture.says("cut off")


def smo_steps(*pairs):
    return [SimpleNamespace(cost=cost, bound=bound) for cost, bound in pairs]


def test_a_bound_rises_under_a_cost_that_need_not_fall():
    picture = Picture(plot.history(smo_steps((8, 0), (9, 2), (3, 3))))
    assert picture.points("cost") == near([(0, 8), (1, 9), (2, 3)])
    assert picture.points("bound") == near([(0, 0), (1, 2), (2, 3)])
    assert not picture.says("cut off")


def test_a_log_scale_leaves_room_for_the_bound():
    runs = {10: smo_steps((100, 0), (100, 0.1), (10, 10)), "descent": costs([100, 10])}
    picture = Picture(plot.history(runs))
    assert picture.names() == ["C = 10", "C = 10: bound", "descent"]
    assert picture.points("C = 10: bound") == near([(1, -1), (2, 1)])


@pytest.mark.parametrize("kind", [LinearSVM, LandmarkSVM, KernelSVM])
def test_an_svms_bound_meets_its_cost(kind):
    model = kind(C=1, method="smo").fit(POINTS, SIDES)
    picture = Picture(plot.history(model, log=False))
    cost, bound = picture.points("cost"), picture.points("bound")
    assert [cost[0], bound[0]] == near([(0, 4), (0, 0)], 0.05)  # With no weights, each pays C.
    assert [cost[-1][1], bound[-1][1]] == approx([model.cost_] * 2, abs=0.01)
    with pytest.raises(NgmlError, match="method='smo'"):
        plot.history(kind(method="fast").fit(POINTS, SIDES))


def test_an_svm_that_descends_has_no_bound():
    model = LinearSVM(method="descent").fit(POINTS, SIDES)
    assert Picture(plot.history({1: model})).names() == ["C = 1"]


def test_long_runs_are_thinned_but_keep_their_ends():
    run = costs([2 - i / 10_000 for i in range(10_001)])
    picture = Picture(plot.history(dict.fromkeys(range(1, 29), run)))
    assert picture.says("only some")
    assert picture.points("α = 1")[-1] == approx((10_000, 1), rel=0.001)


def test_losses():
    picture = Picture(plot.losses())
    cost1, cost0, smooth = map(picture.pixels, ("cost₁(z)", "cost₀(z)", "logistic loss"))
    zero, unit = cost1[-1][1], (cost1[-1][1] - cost1[0][1]) / 4  # at z = 3 and −3, it is 0 and 4
    for curve, expected in (
        (cost1, [4, 3, 2, 1, 0, 0, 0]),
        (cost0, [0, 0, 0, 1, 2, 3, 4]),
        (smooth, [math.log(1 + math.exp(z)) for z in range(-3, 4)]),
    ):
        assert [(zero - b) / unit for _, b in curve[::20]] == approx(expected, abs=0.01)


def test_gaussian():
    picture = Picture(plot.gaussian())
    for sigma in (0.5, 1, 2):
        curve = picture.points(f"σ = {sigma}")
        assert (curve[0][0], curve[-1][0]) == approx((-6, 6))
        assert all(b == approx(math.exp(-(a**2) / 2 / sigma**2), abs=0.01) for a, b in curve)


def test_learning_curve():
    picture = Picture(plot.learning_curve(LearningCurve([8, 2], [0.9, 1], [0.8, -0.5])))
    assert picture.points("training") == near([(2, 1), (8, 0.9)])
    assert picture.points("held out") == near([(2, -0.5), (8, 0.8)])


def test_an_error_far_above_the_rest_is_cut_off():
    curve = LearningCurve([2, 3, 4, 5], [0, 1, 2, 2], [1e6, 9, 5, 4], "error")
    picture = Picture(plot.learning_curve(curve))
    assert picture.points("held out")[1:] == near([(3, 9), (4, 5), (5, 4)], 0.02)
    assert picture.numbers("data-range")[3] < 100 and picture.says("up to 1e+06 are cut off")
    shares = LearningCurve([2, 3, 4], [0, 0, 0], [0.5, 0, 0], "error")
    assert not Picture(plot.learning_curve(shares)).says("cut off")


@pytest.mark.parametrize(
    ("values", "places", "ticks"),
    [
        ([10, 0, 3, 1], [10, 0, 3, 1], {"0", "2", "10"}),
        ([10, 0.01, 0.1, 1], [1, -2, -1, 0], {"10⁻²", "10¹"}),
        ([100, 0, 1e-4, 1], [2, -5, -4, 0], {"0", "10⁻⁴", "10²"}),
        ([30, 1, 10, 20], [30, 1, 10, 20], {"10", "30"}),
    ],
)
def test_a_validation_curve_has_an_axis_that_suits_its_values(values, places, ticks):
    picture = Picture(plot.validation_curve(by_lam(values, test=[2, 5, 4, 3])))
    assert picture.points("held out") == near(sorted(zip(places, [2, 5, 4, 3])))
    assert picture.points(f"best: λ = {values[0]}") == near([(places[0], 2)])
    assert ticks | {"λ", "error"} <= set(picture.texts)


def test_score_grid_puts_each_score_in_its_cell():
    scores = {(1, 0.1): 0.5, (1, 3): 0.6, (10, 0.1): 0.9, (10, 3): 0.7}
    picture = Picture(plot.score_grid(Search(10, 0.1, 0.9, scores, None)))
    texts = picture.root.findall("{*}text")
    at = {t.text: [float(a) for a in re.findall(r"[\d.]+", t.get("transform"))][:2] for t in texts}
    for (C, sigma), score in scores.items():
        assert at[f"{score:.3f}"] == approx([at[str(C)][0], at[str(sigma)][1]], abs=0.2)
    assert picture.says("best: C = 10, σ = 0.1")


def test_score_grid_without_sigma_and_with_many():
    assert "best: C = 2" in Picture(plot.score_grid(Search(2, None, 1, {(2, None): 1}, None))).texts
    scores = {(C, s): (C == s == 7) / 1 for C in range(1, 14) for s in range(1, 14)}
    texts = Picture(plot.score_grid(Search(7, 7, 1, scores, None))).texts
    assert (texts.count("1.000"), texts.count("0.000")) == (1, 168)
    scores = {(C, 1): C / 40 for C in range(1, 41)}
    picture = Picture(plot.score_grid(Search(40, 1, 1, scores, None)))
    assert picture.says("best: C = 40") and len(picture.texts) < 20


# Classifiers


def test_a_linear_boundary_with_its_margins_and_support_vectors():
    picture = Picture(plot.boundary(LinearSVM(C=100).fit(POINTS, SIDES), POINTS, SIDES))
    assert {round(a + b, 2) for a, b in picture.points("boundary")} == {4}
    assert {round(a + b, 2) for a, b in picture.points("margins")} == {2, 6}
    assert picture.points("support vectors") == near([(1, 1), (3, 3)])
    assert [picture.regions_at(point) for point in POINTS] == [[0], [0], [1], [1]]


@pytest.mark.parametrize("kind", [KernelSVM, LandmarkSVM])
def test_a_curved_boundary_lies_where_the_score_is_0(kind):
    X, labels = data.moons(30)
    model = kind(C=10, scale=True).fit(X, labels)
    picture = Picture(plot.boundary(model, X, labels))
    assert max(map(abs, model.decision_function(picture.points("boundary")))) < 0.01
    assert {round(z, 1) for z in model.decision_function(picture.points("margins"))} == {-1, 1}
    assert picture.points("support vectors") == near(X[i] for i in model.support_)
    assert picture.points("landmarks") == near(X if kind is LandmarkSVM else [])


@pytest.mark.parametrize("kind", [LinearSVM, KernelSVM])
def test_other_examples_are_not_ringed(kind):
    model, others = kind(C=100).fit(POINTS, SIDES), [[0, 1], [-1, 0], [6, 6], [5, 5]]
    assert "support vectors" not in Picture(plot.boundary(model, others, SIDES)).names()


def test_a_small_island_round_an_example_is_found():
    X, labels = [[0, 0], [10, 10], [0, 10], [4.3, 5.4]], [0, 0, 0, 1]
    model = KernelSVM(C=100, kernel=kernels.Gaussian(0.15)).fit(X, labels)
    picture = Picture(plot.boundary(model, X, labels))
    assert [picture.regions_at(point) for point in X] == [[0], [0], [0], [1]]


def test_predict_alone_gives_a_smooth_line_for_few_calls():
    calls = []
    model = Rule(lambda a, b: calls.append(a) or ("in" if math.hypot(a, b) < 1 else "out"))
    figure = plot.boundary(model, [[0, 0], [1, 1]], ["in", "out"], xlim=(-2, 2), ylim=(-2, 3))
    picture = Picture(figure)
    assert picture.numbers("data-range") == [-2, 2, -2, 3] and len(calls) < 3000
    assert {round(math.hypot(*point), 2) for point in picture.points("boundary")} == {1}


@pytest.mark.parametrize(
    ("function", "labels"),
    [
        (lambda row: math.hypot(*row) - 1, [0, 1]),
        (lambda row: 1 / (1 + math.exp(1 - math.hypot(*row))), ["in", "out"]),
        (lambda row: math.hypot(*row) > 1, [-1, 1]),
        (lambda row: math.copysign(1, math.hypot(*row) - 1), [-1, 1]),
        (lambda row: "in" if math.hypot(*row) < 1 else "out", ["in", "out"]),
        (lambda row: [1 if math.hypot(*row) < 1 else 2], [1, 2]),
    ],
    ids=["score", "probability", "truth", "sign", "text", "list of one class"],
)
def test_the_boundary_of_a_function(function, labels):
    X = [[0, 0], [1, 1]]
    picture = Picture(plot.boundary(function, X, labels, xlim=(-2, 2), ylim=(-2, 2)))
    assert {round(math.hypot(*point), 2) for point in picture.points("boundary")} == {1}
    assert [picture.regions_at(point) for point in X] == [[0], [1]]
    assert "margins" not in picture.names()


def test_a_function_of_three_classes():
    picture = Picture(plot.boundary(lambda row: round(row[0]), [-1, 0, 1], [-1, 0, 1]))
    assert {round(a, 1) for a, _ in picture.points("boundary")} == {-0.5, 0.5}


@pytest.mark.parametrize("kind", [LinearSVM, KernelSVM, LandmarkSVM])
def test_an_svm_on_polynomial_features_keeps_its_rings_and_landmarks(kind):
    X, labels = data.circles(20)
    model = kind(C=10).fit(polynomial_features(X, 2), labels)
    picture = Picture(plot.boundary(model, X, labels, degree=2))
    assert picture.points("support vectors") == near(X[i] for i in model.support_)
    assert picture.points("landmarks") == near(X if kind is LandmarkSVM else [])


def test_ex2_the_boundary_of_degree_6(reference_data):
    chips = data.read_table(reference_data / "course" / "ex2data2.txt").select()
    model = LogisticRegression(lam=1).fit(polynomial_features(chips.X, 6), chips.y)
    picture = Picture(plot.boundary(model, chips.X, chips.y, degree=6))
    assert sum(picture.regions_at(row) == [label] for row, label in zip(chips.X, chips.y)) == 98


def test_ex6_every_support_vector_is_ringed_behind_the_boundary(reference_data):
    chosen = data.read_table(reference_data / "course" / "ex6data2.csv").select()
    model = KernelSVM(C=1, kernel=kernels.Gaussian(0.1)).fit(chosen.X, chosen.y)
    picture = Picture(plot.boundary(model, chosen.X, chosen.y))
    assert picture.names()[-2:] == ["boundary", "margins"]
    assert len(picture.points("support vectors")) == len(model.support_)


def test_many_rings_lie_behind_the_boundary():
    X, labels = data.moons(80)
    model = KernelSVM(C=0.1).fit(X, labels)
    picture = Picture(plot.boundary(model, X, labels))
    assert len(picture.points("support vectors")) > 50
    assert picture.names()[-2:] == ["boundary", "margins"]


def test_three_classes_and_clusters():
    X, labels = data.blobs(12, classes=3, noise=0.3)
    for model in (LogisticRegression(lam=1).fit(X, labels), KMeans(3).fit(X)):
        picture = Picture(plot.boundary(model, X, labels))
        assert [picture.regions_at(point) for point in X] == [[label] for label in labels]
        assert "margins" not in picture.names()
    assert picture.points("centroids") == near(model.centroids_)


def test_regions_follow_the_models_order_of_classes():
    model = LinearSVM(C=100).fit(POINTS, SIDES)
    model.classes_ = ["low", "high"]  # as a report renames them
    picture = Picture(plot.boundary(model, POINTS, ["low", "low", "high", "high"]))
    assert picture.names()[-2:] == ["low", "high"] and picture.regions_at(POINTS[0]) == [0]


def test_an_intricate_boundary_stays_small():
    model = Rule(lambda a, b: int(math.sin(25 * a + 5 * b) > 0))
    assert len(plot.boundary(model, POINTS, SIDES).svg) < 400_000


def test_a_kernel_for_counts_is_not_asked_about_negative_ones():
    model = KernelSVM(kernel=kernels.ChiSquare()).fit(POINTS, SIDES)
    assert Picture(plot.boundary(model, POINTS, SIDES)).numbers("data-range")[::2] == [0, 0]


def test_one_feature_shows_the_score():
    picture = Picture(plot.boundary([-3, 1], [1, 2, 4, 5], [False, False, True, True]))
    assert {round(a, 2) for a, _ in picture.points("boundary")} == {3}
    assert all(b == approx(a - 3, abs=0.01) for a, b in picture.points("score"))
    assert picture.points("y = True") == near([(4, 0), (5, 0)])


def test_projections_are_at_right_angles_on_the_page():
    picture = Picture(plot.projections([0, 3, 4], [[2, 1], [0, 5], [-1, -3]], [1, 1, 0]))
    assert picture.points("θ") == near([(0, 0), (3, 4)])
    assert picture.points("p = 2") == near([(0, 0), (1.2, 1.6)])
    assert picture.points("p = −3") == near([(0, 0), (-1.8, -2.4)])
    u, v = (Vector(b) - Vector(a) for a, b in map(picture.pixels, ("θ", "boundary")))
    assert u.dot(v) / u.norm() / v.norm() == approx(0, abs=0.002)


def test_projections_are_measured_from_the_boundary():
    picture = Picture(plot.projections([-500, 300, 400], [[2, 1], [-1, -3]], ["yes", "no"]))
    assert [3 * a + 4 * b for a, b in picture.points("p = 1")] == approx([5, 10], abs=0.02)
    assert picture.says("not its length")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: plot.fit(LinearRegression(), x, y), NgmlError, "not fitted"),
        (lambda: plot.fit(LinearSVM(), x, y), NgmlError, "use plot.boundary"),
        (lambda: plot.fit([1, 2, 3], x, y), ShapeError, "theta has length 3"),
        (lambda: plot.fit([1, 2], x, y[1:]), ShapeError, "must match"),
        (lambda: plot.fit(lambda row: math.nan, x, y), DataError, "predictions"),
        (lambda: plot.fit([0, 0], [-1e308, 1e308], [1, 2]), DataError, "too large to draw"),
        (lambda: plot.contour(POINTS, y), ShapeError, "X has 2"),
        (lambda: plot.contour(x, y, LinearRegression().fit(x, y)), NgmlError, "method='descent'"),
        (lambda: plot.history({}), NgmlError, "given 0"),
        (lambda: plot.history([]), NgmlError, "no steps of descent"),
        (lambda: plot.history(costs([1, -1]), log=True), NgmlError, "log=False"),
        (lambda: plot.gaussian([1, 0]), NgmlError, "sigma must be"),
        (lambda: plot.boundary([0] * 4, [[1, 2, 3]], [1]), ShapeError, "X has 3"),
        (lambda: plot.boundary(LinearSVM(), POINTS, SIDES), NgmlError, "not fitted"),
        (lambda: plot.boundary(LinearRegression(), x, y), NgmlError, "use plot.fit"),
        (lambda: plot.boundary([0, 1], x, y), DataError, "y has 3"),
        (lambda: plot.boundary([0, 1], x, SIDES, xlim=(1, 1)), NgmlError, "xlim must be"),
        (lambda: plot.projections([0, 1], x, SIDES), ShapeError, "X has 1"),
        (lambda: plot.projections([1, 0, 0], POINTS, SIDES), NgmlError, "no boundary"),
        (lambda: plot.score_grid({}), NgmlError, "selection.search"),
        (lambda: plot.learning_curve([]), NgmlError, "selection.learning_curve"),
        (lambda: plot.validation_curve([]), NgmlError, "selection.validation_curve"),
        (lambda: plot.validation_curve(by_lam(["a"])), DataError, "values of λ"),
        (lambda: plot.scatter(x), ShapeError, "X has 1"),
        (lambda: plot.scatter([[1, 2, 3]]), ShapeError, "X has 3"),
        (lambda: plot.scatter([[1, 2]] * 40, range(40)), DataError, "continuous"),
        (lambda: plot.cost_curve(POINTS, y), ShapeError, "X has 2"),
        (lambda: plot.descent(x, y, None), NgmlError, "no steps"),
        (lambda: plot.boundary(LinearSVM().fit(POINTS, SIDES), x, SIDES), ShapeError, "degree"),
        (lambda: plot.fit({}, x, y), NgmlError, "given 0"),
        (lambda: plot.fit([1, 2], x, y, degree=0), NgmlError, "degree must be"),
        (lambda: plot.boundary([0] * 6, [[0] * 5], [1]), ShapeError, "its degree"),
        (lambda: plot.boundary(lambda a, b: a, POINTS, SIDES), NgmlError, r"write x\[0\]"),
        (lambda: plot.boundary(lambda row: None, POINTS, SIDES), DataError, "predictions"),
        (lambda: plot.losses().resized(0), NgmlError, "width must be"),
        (lambda: plot.losses().resized(9, '"><a'), NgmlError, "height must be"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("function", [lambda x: 2 + 2 * x, lambda x: 2 * x])
def test_a_function_that_expects_a_number_is_told_to_index(function):
    with pytest.raises(NgmlError, match=r"write x\[0\]"):
        plot.fit(function, [0, 1], [4, 7])


def test_long_labels_and_ten_classes_stay_apart():
    labels = [f"{'a rather long name, ' * 6}number {k}" for k in range(10)]
    figure = plot.scatter([[k, k] for k in range(10)], labels)
    assert [words[-1] for words in Picture(figure).texts[-10:]] == list("0123456789")
    svg = figure.svg
    assert len(set(re.findall('fill="(#\\w+)" stroke="white"', svg))) == 10


def test_a_learners_own_loop_may_keep_columns_or_overflow():
    x, y, inf = [0, 1, 2, 3], [4, 7, 7, 8], float("inf")
    assert plot.contour(x, y, [[[0], [0]], [[1], [1]]]) == plot.contour(x, y, [[0, 0], [1, 1]])
    assert "cut off" in plot.history({0.1: [3, 2, 1], 1: [3, 1e200, inf, inf - inf]}).svg
    with pytest.raises(NgmlError, match="cost at step 1 is missing"):
        plot.history([3, inf - inf])


def test_the_contours_of_a_cost_of_ones_own():
    def J(theta):
        return 1 + (theta[0] - 3) ** 2 + 4 * (theta[1] + 1) ** 4

    run = gradient_descent(
        J,
        lambda t: [2 * (t[0] - 3), 16 * (t[1] + 1) ** 3],
        [0, 0],
        alpha=0.05,
        max_steps=9,
        tolerance=0,
    )
    picture = Picture(plot.contour(J, None, run))
    assert picture.points("minimum, J = 1") == near([(3, -1)])
    rings = [name for name in picture.names() if name.startswith("J = ")]
    assert len(rings) == 10
    for at in picture.points(rings[4]):
        assert J(at) == pytest.approx(float(rings[4][4:]), rel=0.02)


@pytest.mark.parametrize("offset", [1e9, 1e12, -1e13])
def test_contours_far_from_0_need_no_search(monkeypatch, offset):
    """Rounding must not pass for an edited cost, whose rings take thousands of costs to find."""
    costs, cost = [], regression.cost
    monkeypatch.setattr(regression, "cost", lambda *a, **k: costs.append(a) or cost(*a, **k))
    x = [i * 0.37 for i in range(40)]
    plot.contour([offset + a for a in x], [3 * a + i % 3 for i, a in enumerate(x)])
    assert len(costs) < 20


def test_a_legend_has_each_label_whole():
    labels = [f"{'so ' * 40}{name}{' on' * 40}" for name in ("cat", "dog")]
    root = ElementTree.fromstring(plot.scatter([[0, 0], [1, 1]], labels).svg)
    shown = [" ".join(text.itertext()) for text in root.iter("{http://www.w3.org/2000/svg}text")]
    assert set(labels) <= set(shown)

"""``ngml fit`` against scikit-learn's pipeline: impute, one-hot, scale, and the same model."""

import json
import runpy
from pathlib import Path

import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from ngml import selection
from ngml.cli import main

TABLES = runpy.run_path(str(Path(__file__).parents[1] / "tables.py"))
pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories")


def same_model(found):
    if "model" not in found:
        return Ridge(alpha=found["lam"]) if "lam" in found else LinearRegression()
    if found["model"] == "logistic":
        return LogisticRegression(C=found["C"], max_iter=1000)
    if found["model"] == "linear":
        return SVC(kernel="linear", C=found["C"])
    return SVC(C=found["C"], gamma=1 / (2 * found["sigma"] ** 2))


@pytest.fixture
def compare(tmp_path, capsys):
    def compare(rows, target="y", *flags, unused=(), count=5):
        path = TABLES["write"](tmp_path / "table.csv", rows)
        assert main(["fit", str(path), "--target", target, "--json", *flags]) == 0
        out, err = capsys.readouterr()
        found = json.loads(out)
        assert "minutes" not in err
        X = pd.read_csv(path).drop(columns=list(unused))
        y = X.pop(target)
        numbers = list(X.select_dtypes("number"))
        texts = [name for name in X if name not in numbers]
        X[texts] = X[texts].fillna("missing")
        folds = selection.k_folds(y, stratify="model" in found)[:count]
        one_hot = OneHotEncoder(drop="first", handle_unknown="ignore", sparse_output=False)
        columns = make_column_transformer(
            (SimpleImputer(strategy="median"), numbers), (one_hot, texts)
        )
        peer = make_pipeline(columns, StandardScaler(), same_model(found))
        theirs = cross_val_score(peer, X, y, cv=folds).mean()
        assert found["test_score"] == pytest.approx(theirs, abs=0.03)
        assert found["test_score"] > found["baseline_score"]
        return found

    return compare


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "classes, flags", [(False, ""), (True, ""), (True, "--model logistic -C 1")]
)
def test_categories_gaps_and_rare_values(compare, seed, classes, flags):
    compare(TABLES["mixed"](600, 5, [2, 4, 25], seed, classes), "y", *flags.split())


def test_a_passenger_list(compare):
    compare(TABLES["passengers"](), "Survived", unused=["PassengerId", "Name", "Ticket", "Cabin"])


@pytest.mark.parametrize("classes", [False, True])
def test_80_columns_that_become_300(compare, classes):
    assert len(compare(TABLES["wide"](classes), count=1)["features"]) == 300

"""Seeded tables like those that beginners bring. Each function gives a header and then rows."""

import csv
import math
import random


def write(path, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def passengers(m=891, seed=0):
    """Names, tickets that are mostly numbers, cabins that are mostly empty, and missing ages."""
    r = random.Random(seed)
    rows = ["PassengerId Survived Pclass Name Sex Age SibSp Ticket Fare Cabin Embarked".split()]  # noqa: SIM905
    for i in range(1, m + 1):
        rank, sex = r.choice([1, 2, 3, 3]), r.choice(["male", "male", "female"])
        age, siblings = max(1, round(r.gauss(42 - 5 * rank, 13))), r.choice([0, 0, 0, 1, 1, 2, 4])
        z = 2.4 + 2.8 * (sex == "female") - 1.1 * rank - 0.04 * age - 0.3 * siblings
        survived = int(r.random() < 1 / (1 + math.exp(-z)))
        name = f"Family{r.randrange(700)}, {'Mr' if sex == 'male' else 'Mrs'}. N{i}"
        ticket = r.choice(["", "", "", "PC ", "A/5 "]) + str(r.randrange(1000, 400_000))
        fare = round(r.lognormvariate(4.8 - 0.9 * rank, 0.5), 4)
        cabin = f"{r.choice('ABCDE')}{r.randrange(99)}" if rank == 1 else ""
        port, age = r.choices(["S", "C", "Q", ""], [72, 19, 8, 1])[0], age * (r.random() > 0.2)
        rows.append([i, survived, rank, name, sex, age or "", siblings, ticket, fare, cabin, port])
    return rows


def mixed(m, numbers, categories, seed=0, classes=False):
    """Columns n0, n1, … and c0, c1, … with gaps, rare values and a last column y.

    ``categories`` has the number of values of each. Later columns matter less.
    """
    r = random.Random(seed)
    slopes = [r.gauss(0, 1) / (1 + j / 4) for j in range(numbers)]
    bonuses = [[r.gauss(0, 1) / (1 + j / 4) for _ in range(k)] for j, k in enumerate(categories)]
    rows = [[*(f"n{j}" for j in range(numbers)), *(f"c{j}" for j in range(len(bonuses))), "y"]]
    for _ in range(m):
        x = [r.gauss(0, 1) for _ in slopes]
        picks = [r.choices(range(k), [0.5**v + 0.01 for v in range(k)])[0] for k in categories]
        y = sum(a * b for a, b in zip(slopes, x)) + sum(b[v] for b, v in zip(bonuses, picks))
        y += r.gauss(0, 1)
        cells = [round(10 ** (j % 4) * (5 + x_j), 3) for j, x_j in enumerate(x)]
        cells = ["NA" if r.random() < 0.04 else cell for cell in cells + [f"v{v}" for v in picks]]
        rows.append([*cells, ("high" if y > 0 else "low") if classes else round(100 + 10 * y, 2)])
    return rows


def wide(classes=False):
    """1,500 rows whose 80 columns become 300: 36 of numbers, and 44 of six values and gaps."""
    return mixed(1500, 36, [6] * 44, classes=classes)

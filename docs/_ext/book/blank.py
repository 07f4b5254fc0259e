"""The playground's figure while a class has no point, and so there is nothing to fit."""

from ngml.plot._panel import Axis, Panel


def points_alone(*groups):
    print("Add at least one point of each class.")
    panel = Panel(Axis((0, 10), "x₁"), Axis((0, 10), "x₂"))
    for k, points in enumerate(groups):
        panel.dots(points, k, f"y = {k}")
    return panel.figure("No boundary yet")

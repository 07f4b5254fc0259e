"""Plumbing on plain lists and numbers. It knows no Matrix, and a learner can skip it."""

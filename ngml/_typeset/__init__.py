"""Worked solutions, laid out as text and as LaTeX, for ngml.explain and ngml.check."""

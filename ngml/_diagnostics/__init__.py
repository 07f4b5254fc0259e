"""Judgements on a fit: has it converged, and is there one minimum? They never change a result."""

"""The function that a starter's doctests call. Each starter has a copy, and so needs no ngml."""

# The copy is for a beginner's file, so it has no annotations.
# mypy: allow-untyped-defs, allow-untyped-calls


def try_example(function, *arguments, gives, tolerance=1e-5):
    """Print "right" if the function gives this result, but for rounding."""
    import copy
    import sys

    def entries(value):  # Its numbers and words in one list, with brackets for its shape.
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, dict | set):
            value = sorted(value.items() if isinstance(value, dict) else value, key=str)
        if isinstance(value, str) or not hasattr(value, "__iter__"):
            return [value]
        return ["[", *(entry for item in value for entry in entries(item)), "]"]

    def is_right(result):
        yours, ours = entries(result), entries(gives)
        largest = max([abs(b) for b in ours if isinstance(b, int | float)], default=0)
        slack = tolerance * largest or 1e-9
        return len(yours) == len(ours) and all(
            a == b or (hasattr(a, "real") and hasattr(b, "real") and abs(a - b) <= slack)
            for a, b in zip(yours, ours)
        )

    def outcome(given):
        try:
            result = function(*copy.deepcopy(given))
        except Exception as error:
            return f"raises {error!r}"
        return "right" if is_right(result) else f"returns {result}"

    text = outcome(arguments)
    if text != "right" and "numpy" in sys.modules:
        array = sys.modules["numpy"].array
        try:
            on_arrays = outcome([array(a) if isinstance(a, list) else a for a in arguments])
        except ValueError:  # Rows of different lengths make no array.
            on_arrays = text
        if on_arrays != text:
            text = "right" if on_arrays == "right" else f"{text}\nOn arrays, it {on_arrays}"
    print(text)

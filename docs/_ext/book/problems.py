"""What the form of a practice problem needs from Python, at build time and in the browser."""

from dataclasses import asdict

from book.working import as_html
from ngml import practice


def respond(topic, seed, entries=None):
    """Draw a problem. With no topic, the seed picks one.

    The result has the ``problem``, and its ``solution`` as HTML. Given the form's ``entries`` by
    their labels, it also has the ``result`` of checking them.
    """
    drawn = practice.problem(topic or practice.TOPICS[seed % len(practice.TOPICS)], seed)
    problem = {
        "seed": seed,
        "question": str(drawn.question),
        "html": as_html(drawn.question),
        "blanks": [_field(blank) for blank in drawn.blanks],
    }
    response = {"problem": problem, "solution": as_html(drawn.solution)}
    if entries is not None:
        result = drawn.check(entries)
        faults = [{"label": fault.label, "cell": fault.cell} for fault in result.faults]
        response["result"] = {"status": result.status, "message": result.message, "faults": faults}
    return response


def _field(blank):
    described = asdict(blank)
    return {name: described[name] for name in ("label", "kind", "shape", "choices", "may_be_none")}

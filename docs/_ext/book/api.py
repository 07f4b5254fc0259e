"""The API pages. An object has one entry, and a reference by any of its names finds it."""

import pkgutil

from sphinx.util.nodes import make_refnode


def _find(name):
    try:
        return pkgutil.resolve_name(name)
    except (AttributeError, ImportError, ValueError):
        return None


def resolve_alias(app, env, node, text):
    """So ngml.models.LinearSVM leads to ngml.LinearSVM. Python's own names stay as plain text."""
    if node["refdomain"] != "py":
        return None
    target, entries = node["reftarget"], env.domains["py"].objects
    thing = _find(f"{node.get('py:module')}.{target}") or _find(target)
    if thing:
        names = [name for name in entries if _find(name) is thing]
    else:  # a short name will do, if only one object has it
        names = [name for name in entries if name.endswith(f".{target}")]
    if len({entries[name].node_id for name in names}) == 1:
        entry = entries[names[0]]
        return make_refnode(app.builder, node["refdoc"], entry.docname, entry.node_id, text)
    is_pythons = (thing or _find(f"builtins.{target}")) and not target.startswith("ngml")
    return text if is_pythons or node.get("is_optional") else None


def shorten_inherited(app, what, name, thing, options, lines):
    """Every model has fit and score. Their examples appear once, on the page of the base."""
    if what != "method" or name.startswith("ngml.estimator.") or "" not in lines:
        return
    owner, _, method = name.rpartition(".")
    if method not in vars(_find(owner)):
        del lines[lines.index("") + 1 :]


def set_formulas(app, what, name, thing, options, lines):
    """A docstring's formula is an indented paragraph, which help() shows as it stands."""
    for i in reversed(range(2, len(lines))):
        before, gap, line = lines[i - 2 : i + 1]
        follows_prose = before[:1].strip() and not before.endswith("::") and not gap
        if follows_prose and line.startswith("    "):
            lines[i:i] = [".. code-block:: text", "    :class: formula", ""]


def setup(app):
    app.connect("autodoc-process-docstring", set_formulas)
    app.connect("missing-reference", resolve_alias)
    app.connect("autodoc-process-docstring", shorten_inherited)
    return {"parallel_read_safe": True}

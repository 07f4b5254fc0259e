"""An object has one entry in the API pages, and a reference by any of its names finds it."""

import pkgutil

from sphinx.util.nodes import make_refnode


def _find(name):
    try:
        return pkgutil.resolve_name(name)
    except (AttributeError, ImportError, ValueError):
        return None


def resolve_alias(app, env, node, text):
    """So ngml.svm.LinearSVM leads to ngml.LinearSVM. Python's own names stay as plain text."""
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
    return text if is_pythons else None


def shorten_inherited(app, what, name, thing, options, lines):
    """Every model has fit and score. Their examples appear once, on the page of the base."""
    if what != "method" or name.startswith("ngml.estimator.") or "" not in lines:
        return
    owner, _, method = name.rpartition(".")
    if method not in vars(_find(owner)):
        del lines[lines.index("") + 1 :]


def setup(app):
    app.connect("missing-reference", resolve_alias)
    app.connect("autodoc-process-docstring", shorten_inherited)
    return {"parallel_read_safe": True}

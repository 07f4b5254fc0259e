"""What the theme lacks for phones, keys, links and search. The scripts are in ``_static``."""

import re

from docutils import nodes
from sphinx import addnodes

# Furo's theme switch and Sphinx's search both throw where localStorage is refused.
STAND_IN_STORAGE = """<script>try { localStorage.length } catch {
  const items = new Map();
  Object.defineProperty(window, "localStorage", { value: {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  } });
}</script>"""


def add_scripts(app, page, template, context, doctree):
    context["metatags"] = context.get("metatags", "") + STAND_IN_STORAGE
    for name in ("keyboard", "narrow", "landing", "search"):
        app.add_js_file(f"{name}.js", loading_method="defer")


def anchor_formulas(app, doctree):
    """Each entry on the page of formulas gets an anchor, and search knows it by its bold names."""
    if app.env.docname != "formulas":
        return
    for term in list(doctree.findall(nodes.term)):
        section = term.parent.parent.parent
        names = [name.astext() for name in term.findall(nodes.strong)] or [term.astext()]
        anchor = nodes.make_id(f"{section['ids'][0]} {names[0]}")
        term["ids"].append(anchor)
        link = f'<a class="headerlink" href="#{anchor}" title="Link to this formula">¶</a>'
        term += nodes.raw("", link, format="html")
        section += addnodes.index(entries=[("single", n, anchor, "main", None) for n in names])


def index_terms(app, doctree):
    """A chapter defines a term in bold. So search knows its section, under either spelling."""
    if app.env.docname.startswith("chapters/"):
        for term in list(doctree.findall(nodes.strong)):
            section = term.parent
            while not isinstance(section, nodes.section):
                section = section.parent
            name = " ".join(term.astext().split())
            american = re.sub(r"is(?=ation|ed?\b|ing\b)", "iz", name)
            for spelling in sorted({name, american}):
                entry = ("single", spelling, section["ids"][0], "main", None)
                section += addnodes.index(entries=[entry])


def setup(app):
    app.connect("doctree-read", index_terms, priority=400)
    app.connect("html-page-context", add_scripts)
    app.connect("doctree-read", anchor_formulas, priority=400)  # before the index is gathered
    return {"parallel_read_safe": True}

"""``.. source::`` quotes the real source, and each file of the package gets a page to link to."""

import ast
import inspect
import pkgutil
import re
import textwrap
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.util.docutils import SphinxDirective, SphinxRole

import ngml

ROOT = Path(ngml.__file__).resolve().parents[1]


class listing(nodes.General, nodes.Element):
    """A box of definitions from one module or class, which the page's runner lets a reader edit."""


def resolve(name):
    thing = pkgutil.resolve_name(name)
    for wrapped in ("fget", "func"):  # of a property, and of a cached one
        thing = getattr(thing, wrapped, thing)
    return inspect.unwrap(thing)


def locate(name):
    """The file of a dotted name, relative to the repository; its lines; and where they start."""
    thing = resolve(name)
    lines, start = inspect.getsourcelines(thing)
    return Path(inspect.getsourcefile(thing)).resolve().relative_to(ROOT), lines, max(start, 1)


def page_of(path):
    return f"source/{path.with_suffix('').as_posix()}"


def link(path, line, docname):
    return f"{'../' * docname.count('/')}{page_of(path)}.html#line-{line}"


def without_docstrings(source):
    lines = source.splitlines()
    kinds = ast.Module | ast.ClassDef | ast.FunctionDef
    owners = [node for node in ast.walk(ast.parse(source)) if isinstance(node, kinds)]
    docstrings = [node.body[0] for node in owners if node.body[1:] and ast.get_docstring(node)]
    for docstring in sorted(docstrings, key=lambda node: -node.lineno):
        blank_follows = not lines[docstring.end_lineno].strip()
        del lines[docstring.lineno - 1 : docstring.end_lineno + blank_follows]
    return "\n".join(lines)


def as_task(source):
    """Each function with its docstring and its checks, and without the rest of its body."""
    lines = source.splitlines()
    (whole,) = ast.parse(source).body
    for node in reversed(whole.body if isinstance(whole, ast.ClassDef) else [whole]):
        if isinstance(node, ast.FunctionDef):
            is_given = re.compile(r"""['"]|[\w, ()]+ = \(?checks\.""").match
            first = next(part for part in node.body if not is_given(ast.unparse(part)))
            stub = " " * first.col_offset + "raise NotImplementedError  # your code here"
            lines[first.lineno - 1 : node.end_lineno] = [stub]
    return "\n".join(lines)


class Source(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self):
        boxes = {}
        for name in self.arguments[0].split():
            try:
                path, _, _ = locate(name)
            except (AttributeError, ImportError, OSError, TypeError, ValueError) as error:
                raise self.error(f"There is no source for {name}: {error}") from error
            self.env.note_dependency(str(ROOT / path))
            owner = resolve(name).__qualname__.rpartition(".")[0]
            boxes.setdefault((path, owner), []).append(name)
        return [self._listing(names) for names in boxes.values()]

    def _listing(self, names):
        path, _, start = locate(names[0])
        module = resolve(names[0]).__module__
        sources = [textwrap.dedent("".join(locate(name)[1])) for name in names]
        code = "\n\n".join(map(without_docstrings, sources))
        target = link(path, start, self.env.docname)
        caption = nodes.paragraph("", "", nodes.reference("", path.as_posix(), refuri=target))
        defined = [resolve(name).__qualname__ for name in names]
        return listing(
            "",
            nodes.container("", caption, classes=["code-block-caption"]),
            nodes.literal_block(code, code, language="python"),
            key=f"source-{module}.{defined[0]}",
            module=module,
            defines=defined,
            code=code,
            task="\n\n".join(map(as_task, sources)),
        )


def attributes(data):
    """For an HTML tag, each on one line."""
    pairs = "".join(f' data-{name}="{escape(value)}"' for name, value in data.items() if value)
    return pairs.replace("\n", "&#10;")


def anchor(box):
    """A box that can hold a reader's work is linked to by its key."""
    return f' id="{escape(box["key"])}"' if "key" in box else ""


def visit_listing(self, node):
    data = {name: node[name] for name in ("key", "task")}
    self.body.append(
        f'<div class="source literal-block-wrapper"{attributes(data)}{anchor(node)}>\n'
    )


class Formula(SphinxRole):
    """``:formula:`NAME``` links to a function's entry, and to the line that holds its formula.

    That is its last statement, unless ``NAME: TEXT`` gives some text of another line.
    """

    def run(self):
        name, _, text = self.text.partition(": ")
        path, lines, start = locate(name)
        self.env.note_dependency(str(ROOT / path))
        body = ast.parse(textwrap.dedent("".join(lines))).body[0].body
        code = range(body[0].end_lineno if body[1:] else 0, len(lines))
        line = start + (next(k for k in code if text in lines[k]) if text else body[-1].lineno - 1)
        place = f"{path.as_posix().removeprefix('ngml/')}, line {line}"
        target = nodes.reference("", place, refuri=link(path, line, self.env.docname))
        entry = addnodes.pending_xref("", refdomain="py", reftype="obj", reftarget=name)
        entry["is_optional"] = True  # A helper has no entry.
        entry += nodes.literal("", name.removeprefix("ngml."))
        return [entry, nodes.Text(", in "), target], []


def source_link(domain, info):
    """Where [source] leads from an API page."""
    try:
        path, _, start = locate(f"{info['module']}.{info['fullname']}")
    except (AttributeError, TypeError):  # an attribute has no source of its own
        return None
    return link(path, start, "api/index")


def source_pages(app):
    for file in sorted((ROOT / "ngml").rglob("*.py")):
        path = file.relative_to(ROOT)
        code = app.builder.highlighter.highlight_block(
            file.read_text(encoding="utf-8"), "python", linenos="inline", linespans="line"
        )
        title = path.as_posix()
        body = f'<h1 class="file">{title}</h1><div class="highlight-python file">{code}</div>'
        yield page_of(path), {"title": title, "body": body}, "page.html"


def setup(app):
    app.add_node(listing, html=(visit_listing, lambda self, _: self.body.append("</div>\n")))
    app.add_role("formula", Formula())
    app.add_directive("source", Source)
    app.connect("html-collect-pages", source_pages)
    return {"parallel_read_safe": True}

"""``.. source::`` quotes the real source, and each file of the package gets a page to link to."""

import ast
import inspect
import pkgutil
import textwrap
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

import ngml

ROOT = Path(ngml.__file__).resolve().parents[1]


def locate(name):
    """The file of a dotted name, relative to the repository; its lines; and where they start."""
    thing = pkgutil.resolve_name(name)
    for wrapped in ("fget", "func"):  # of a property, and of a cached one
        thing = getattr(thing, wrapped, thing)
    thing = inspect.unwrap(thing)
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


def _dedent(lines):
    return textwrap.dedent("".join(lines))


class Source(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self):
        files = {}
        for name in self.arguments[0].split():
            try:
                path, lines, start = locate(name)
            except (AttributeError, ImportError, OSError, TypeError, ValueError) as error:
                raise self.error(f"There is no source for {name}: {error}") from error
            self.env.note_dependency(str(ROOT / path))
            files.setdefault(path, (start, []))[1].append(without_docstrings(_dedent(lines)))
        return [self._listing(path, start, parts) for path, (start, parts) in files.items()]

    def _listing(self, path, start, parts):
        code = "\n\n".join(parts)
        target = link(path, start, self.env.docname)
        caption = nodes.paragraph("", "", nodes.reference("", path.as_posix(), refuri=target))
        return nodes.container(
            "",
            nodes.container("", caption, classes=["code-block-caption"]),
            nodes.literal_block(code, code, language="python"),
            classes=["source", "literal-block-wrapper"],
        )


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
    app.add_directive("source", Source)
    app.connect("html-collect-pages", source_pages)
    return {"parallel_read_safe": True}

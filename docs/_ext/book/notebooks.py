"""Each chapter as a Jupyter notebook, without its answers; and the wheel that they install."""

import ast
import doctest
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from itertools import groupby
from pathlib import Path

import nbformat
from docutils import nodes

import ngml
from book import markdown
from book.boxes import details
from book.examples import example
from book.experiments import change, experiment
from book.source import ROOT, listing, without_docstrings
from book.vetting import definitions
from ngml.check._files import METADATA, SKIP

WHEEL = f"ngml-{ngml.__version__}-py3-none-any.whl"
INSTALL = f"""\
# First get the file named below: from your teacher, or from this chapter's page.
# In Jupyter, put it in this notebook's folder. In Colab, upload it under Files.
%pip install -q ./{WHEEL}"""
ABOUT = """\
Run the next cell once. There is no need to read it. A cell that starts with `%%source` then holds
ngml's own code: change a line, run the cell, and ngml uses your version until you run
`restore_source()`. The tutor and the practice problems keep to the book's version.

To have this notebook marked, save it and run `ngml check NOTEBOOK.ipynb`."""
HOLDERS = (
    *(nodes.section, nodes.container, nodes.admonition, experiment),
    *(nodes.bullet_list, nodes.enumerated_list, nodes.list_item),
)


def is_chapter(name):
    return name.startswith("chapters/")


def add_link(app, doctree):
    if is_chapter(name := app.env.docname):
        notebook = f'<a href="../notebooks/{Path(name).name}.ipynb" download>as a notebook</a>'
        wheel = f'<a href="../notebooks/{WHEEL}" download>the wheel</a>'
        offer = f'<p class="downloads no-search">This chapter {notebook}, and {wheel} for it.</p>'
        doctree.next_node(nodes.section).insert(1, nodes.raw("", offer, format="html"))


def write_notebook(app, doctree, name):
    if not is_chapter(name):
        return
    parts = [part for node in doctree for part in _parts(node, doctree)]
    cells = [_code(INSTALL), nbformat.v4.new_markdown_cell(ABOUT), _setup()]
    for is_prose, group in groupby(parts, lambda part: isinstance(part, str)):
        run = list(group)
        cells += [nbformat.v4.new_markdown_cell("\n\n".join(run))] if is_prose else run
    for k, cell in enumerate(cells):
        cell.id = f"cell-{k}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    Path(app.outdir, "notebooks").mkdir(exist_ok=True)
    nbformat.write(notebook, Path(app.outdir, "notebooks", f"{Path(name).name}.ipynb"))


def _code(source, skip=True):
    """``ngml check`` passes over a cell that can hold none of the learner's solutions."""
    metadata = {}
    if skip:
        metadata["tags"] = [SKIP]
    elif re.search("(?m)^def ", source):  # While they stay like this, they are no attempt.
        metadata[METADATA] = {"version": 1, "handed_out": source}
    return nbformat.v4.new_code_cell(source, metadata=metadata)


def _setup():
    """Folded away, and inside a function, so that it takes none of the reader's names."""
    setup, vetting = (
        without_docstrings(Path(__file__).with_name(name).read_text(encoding="utf-8"))
        for name in ("notebook_setup.py", "vetting.py")
    )
    body = re.sub("from book.vetting import .*", lambda _: f"{vetting}\n", setup)
    cell = _code(f"def set_up_notebook():\n{textwrap.indent(body, '    ')}\n\nset_up_notebook()")
    cell.metadata["jupyter"] = {"source_hidden": True}
    return cell


def _parts(node, page):
    """Markdown texts, and code cells."""
    if isinstance(node, details | nodes.Invisible | nodes.raw | nodes.comment):
        return
    if isinstance(node, example) and node.get("alone"):
        keys = {part["box"] for part in node.parent.findall(change)}
        boxes = [box for box in page.findall(listing) if box["key"] in keys]
        yield from map(_source, boxes)
        yield _code(f"%%experiment\n{node['code']}")
        if boxes:
            yield _code("restore_source()")
    elif isinstance(node, example):
        yield _code(_runnable(node), skip=False)
    elif isinstance(node, listing):
        yield _source(node)
    elif isinstance(node, nodes.literal_block) and node.get("is_stepper"):
        lines = node.astext().splitlines()  # Its names must not replace the chapter's.
        last = ast.parse(node.astext()).body[-1].lineno - 1
        lines[last] = f"return {lines[last]}"
        body = textwrap.indent("\n".join(lines), "    ")
        yield _code(f"def step_through():\n{body}\nstep_through()")
    elif isinstance(node, HOLDERS):
        for child in node:
            yield from _parts(child, page)
    else:
        yield markdown.block(node)


def _source(box):
    """A class is given by its methods."""
    code, first = box["code"], ast.parse(box["code"]).body[0]
    owner = box["defines"][0].rpartition(".")[0]
    if isinstance(first, ast.ClassDef):
        start = next(part.lineno for part in first.body if isinstance(part, ast.FunctionDef))
        code, owner = textwrap.dedent("\n".join(code.splitlines()[start - 1 :])), first.name
    place = f"{box['module']}.{owner}".rstrip(".")
    return _code(f"%%source {place} {' '.join(definitions(ast.parse(code)))}\n{code}")


def _runnable(node):
    """An error that is shown on purpose must not stop "Run all"."""
    caught = (
        "try:\n{}except Exception as error:\n    print(f'{{type(error).__name__}}: {{error}}')\n"
    )
    return "".join(
        caught.format(textwrap.indent(line.source, "    ")) if line.exc_msg else line.source
        for line in doctest.DocTestParser().get_examples(node["doctest"])
    ).rstrip()


def write_wheel(app, error):
    """From a copy, since setuptools leaves a build folder where it works."""
    if error or not any(map(is_chapter, app.env.found_docs)):
        return
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "ngml", Path(folder, "ngml"))
        for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / name, folder)
        build = "from setuptools import build_meta; build_meta.build_wheel('.')"
        subprocess.run([sys.executable, "-c", build], cwd=folder, check=True, capture_output=True)
        shutil.copy(Path(folder, WHEEL), Path(app.outdir, "notebooks"))


def setup(app):
    app.connect("doctree-read", add_link)
    app.connect("doctree-resolved", write_notebook)
    app.connect("build-finished", write_wheel, priority=400)  # before the runtime takes it
    return {"parallel_read_safe": True}

"""Add the in-page runner, if ``-D runtime=FOLDER`` names where the npm packages are installed.

Each file of the runner has a digest of its content in its name. So a page gets the very files that
it was built with, whatever a browser has cached from another build.
"""

import hashlib
import io
import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from book.examples import example
from book.practice import practice_form
from book.source import ROOT, listing

HERE = Path(__file__).parent
SCRIPTS = HERE.parents[1] / "_static" / "run"
IN_BROWSER = ["blank", "doctests", "execute", "library", "problems", "replay", "vetting", "working"]
PYODIDE = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]


def write_runtime(app, env):
    """Write the runner's files. Returns the pages to write again: all, as each names a script."""
    if not app.config.runtime:
        return []
    packages = Path(app.config.runtime, "node_modules").resolve()
    target = Path(app.outdir, "_static", "runtime")
    target.mkdir(parents=True, exist_ok=True)
    files = {
        "pyodide": _publish_pyodide(target, packages / "pyodide"),
        "python": _publish(target, "python.zip", _python_archive()),
        "worker": _publish(target, "worker.js", _bundle("worker.js", packages)),
        "editor": _publish(target, "editor.js", _bundle("editor.js", packages)),
        "temml": _publish(target, "temml.js", _bundle("temml.js", packages)),
    }
    built = {"files": files, "catalogue": _catalogue(env)}
    main = _publish(target, "main.js", _bundle("main.js", packages, built))
    start = _bundle("start.js", packages, {"main": main}, kind="iife")
    env.start_script = _publish(target, "start.js", start)
    (target / "LICENSES.txt").write_text(_licences(packages), encoding="utf-8")
    return sorted(env.found_docs)


def add_script(app, page, template, context, doctree):
    """Every page gets it, since every page's menu shows which exercises are solved."""
    if app.config.runtime:
        script = f"runtime/{app.env.start_script}"
        app.add_js_file(script, loading_method="defer", **{"data-page": page})


def _digest(content):
    return hashlib.sha256(content).hexdigest()[:12]


def _publish(target, name, content):
    """Write main.js as main-DIGEST.js, say, and return that name."""
    stem, suffix = name.split(".")
    path = target / f"{stem}-{_digest(content)}.{suffix}"
    path.write_bytes(content)
    return path.name


def _publish_pyodide(target, package):
    """Pyodide finds its files by their own names, so the digest is in the name of their folder."""
    content = b"".join((package / name).read_bytes() for name in PYODIDE)
    folder = target / f"pyodide-{_digest(content)}"
    folder.mkdir(exist_ok=True)
    for name in PYODIDE:
        shutil.copyfile(package / name, folder / name)
    return folder.name


def _bundle(script, packages, built=None, kind="esm"):
    """A script with all that it imports. ``import … from "built"`` gives the entries of built."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "built.json").write_text(json.dumps(built), encoding="utf-8")
        command = ["node", packages / "esbuild" / "bin" / "esbuild", SCRIPTS / script, "--bundle"]
        command += ["--minify", f"--format={kind}", "--alias:built=./built.json"]
        variables = os.environ | {"NODE_PATH": str(packages)}
        return subprocess.check_output(command, cwd=folder, env=variables)


def _python_archive():
    """ngml, and the book's files that run in the browser. It holds no dates, which would vary."""
    paths = {f"book/{name}.py": HERE / f"{name}.py" for name in IN_BROWSER}
    for path in (ROOT / "ngml").rglob("*"):
        if path.is_file() and "__pycache__" not in path.parts:
            paths[path.relative_to(ROOT).as_posix()] = path
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, path in sorted(paths.items()):
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _licences(packages):
    paths = sorted([*packages.glob("*/LICENSE"), *packages.glob("@*/*/LICENSE")])
    return "\n\n".join(
        f"{path.parent.relative_to(packages).as_posix()}\n\n{path.read_text(encoding='utf-8')}"
        for path in paths
    )


def _catalogue(env):
    """Every box that can hold a reader's work, so that a page knows of the work on every other."""
    return [
        {
            "page": page,
            "id": node["key"],
            "original": node.get("code", ""),
            "exercise": node.get("exercise", ""),
            "title": env.titles[page].astext(),
            "module": node.get("module", ""),
            "names": node.get("defines", []),
        }
        for page in sorted(env.found_docs)
        if not page.startswith("api/")
        for node in env.get_doctree(page).findall(_is_box)
    ]


def _is_box(node):
    return isinstance(node, example | listing | practice_form) and "key" in node


def setup(app):
    app.setup_extension("book.theme")
    app.add_config_value("runtime", "", "html")
    app.connect("env-updated", write_runtime)
    app.connect("html-page-context", add_script)
    return {"parallel_read_safe": True}

"""Add the in-page runner, if ``-D runtime=FOLDER`` names what ``build_site.py`` has gathered."""

import json
import shutil
from pathlib import Path

from book.examples import example
from book.notebooks import WHEEL
from book.source import listing

# worker.js has the same list.
IN_BROWSER = ["blank.py", "execute.py", "library.py", "replay.py", "vetting.py", "working.py"]


def add_script(app, page, template, context, doctree):
    """Every page gets it, since every page's menu shows which exercises are solved."""
    if app.config.runtime:
        app.add_js_file("run/start.js", loading_method="defer", **{"data-page": page})


def copy_runtime(app, error):
    if error or not app.config.runtime:
        return
    target = Path(app.outdir, "_static", "runtime")
    shutil.copytree(app.config.runtime, target, dirs_exist_ok=True)
    for wheel in Path(app.outdir, "notebooks").glob(WHEEL):
        shutil.copy(wheel, target / "ngml.whl")
    for name in IN_BROWSER:
        shutil.copy(Path(__file__).with_name(name), target)
    (target / "examples.json").write_text(json.dumps(_catalogue(app.env)), encoding="utf-8")


def _catalogue(env):
    """Every box that can be edited, so that a page knows of the work on every other."""
    return [
        {
            "page": page,
            "id": node["key"],
            "original": node["code"],
            "exercise": node.get("exercise", ""),
            "title": env.titles[page].astext(),
            "module": node.get("module", ""),
            "names": node.get("defines", []),
        }
        for page in sorted(env.found_docs)
        if not page.startswith("api/")
        for node in env.get_doctree(page).findall(lambda node: isinstance(node, example | listing))
        if node.get("key")
    ]


def setup(app):
    app.setup_extension("book.theme")
    app.add_config_value("runtime", "", "html")
    app.connect("html-page-context", add_script)
    app.connect("build-finished", copy_runtime)
    return {"parallel_read_safe": True}

"""Add the in-page runner, if ``-D runtime=FOLDER`` names what ``build_site.py`` has gathered."""

import shutil
from pathlib import Path

IN_BROWSER = ["execute.py", "replay.py"]


def add_script(app, page, template, context, doctree):
    body = context.get("body", "")
    if app.config.runtime and 'data-code="' in body:
        app.add_js_file("run/start.js", loading_method="defer")


def copy_runtime(app, error):
    if error or not app.config.runtime:
        return
    target = Path(app.outdir, "_static", "runtime")
    shutil.copytree(app.config.runtime, target, dirs_exist_ok=True)
    for name in IN_BROWSER:
        shutil.copy(Path(__file__).with_name(name), target)


def setup(app):
    app.add_config_value("runtime", "", "html")
    app.connect("html-page-context", add_script)
    app.connect("build-finished", copy_runtime)
    return {"parallel_read_safe": True}

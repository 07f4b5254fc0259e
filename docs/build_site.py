"""Build the docs with examples that run in the page: ``python docs/build_site.py [FOLDER]``.

It needs npm, and the ``docs`` extra. Browsers run the result only from a web server, such as
``python -m http.server -d docs/_build/site``.
"""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

DOCS = Path(__file__).resolve().parent

# For each npm package: its SHA-512, from `npm view NAME@VERSION dist.integrity`, and what to take.
PACKAGES = {
    "pyodide@314.0.8": (
        "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
        "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json",
    ),
    "temml@0.14.0": (  # typesets the working that the reader's own code makes
        "tz1LW/5IZpThK8c7ZpdTSH/n56eAj+ThirLieErtKxYC3EKCIiB4sKdRUehAgH+fQmvIKqMfP3gqTLBdLpy9zw==",
        "dist/temml.mjs LICENSE",
    ),
}


def fetch(package, runtime):
    npm = shutil.which("npm") or sys.exit("This needs npm. `tox -e docs` builds the plain docs.")
    checksum, files = PACKAGES[package]
    target = runtime / package.partition("@")[0]
    target.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        run(npm, "pack", "--loglevel=error", package, cwd=folder, stdout=subprocess.DEVNULL)
        (archive,) = Path(folder).glob("*.tgz")
        if hashlib.sha512(archive.read_bytes()).digest() != base64.b64decode(checksum):
            sys.exit(f"{package} from npm does not have the pinned checksum.")
        with tarfile.open(archive) as tar:
            for name in files.split():
                (target / Path(name).name).write_bytes(tar.extractfile(f"package/{name}").read())


def run(*command, **options):
    if status := subprocess.run(command, **options).returncode:
        sys.exit(status)


def main(site=DOCS / "_build" / "site"):
    with tempfile.TemporaryDirectory() as folder:
        for package in PACKAGES:
            fetch(package, Path(folder))
        Path(folder).chmod(0o755)  # the site's copy takes this mode, and a web server must read it
        options = ["-q", "-W", "--keep-going", "-D", f"runtime={folder}"]
        options += ["-d", f"{Path(site)}-doctrees"]  # beside the site, and no part of it
        run(sys.executable, "-m", "sphinx", *options, DOCS, site)


if __name__ == "__main__":
    main(*sys.argv[1:])

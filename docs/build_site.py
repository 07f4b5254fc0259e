"""Build the docs with examples that run in the page: ``python docs/build_site.py [FOLDER]``.

It needs npm, and the ``docs`` extra. Browsers run the result only from a web server, such as
``python -m http.server -d docs/_build/site``.
"""

import shutil
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent


def install_packages(folder):
    """Install exactly what package-lock.json names. npm verifies each package's checksum."""
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("This needs npm. `tox -e docs` builds the plain docs.")
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("package.json", "package-lock.json"):
        shutil.copy(DOCS / name, folder)
    options = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"]
    run(npm, "ci", *options, cwd=folder, stdout=subprocess.DEVNULL)


def run(*command, **options):
    if status := subprocess.run(command, **options).returncode:
        sys.exit(status)


def main(site=DOCS / "_build" / "site"):
    site = Path(site).resolve()
    packages = Path(f"{site}-npm")  # Both are beside the site, and no part of it.
    doctrees = Path(f"{site}-doctrees")
    install_packages(packages)
    options = ["-q", "-W", "--keep-going", "-D", f"runtime={packages}", "-d", doctrees]
    run(sys.executable, "-m", "sphinx", *options, DOCS, site)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Build the source package here, unpack it, and run its tests and its docs: `tox -e sdist`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]


def python(*arguments, folder="."):
    subprocess.run([sys.executable, "-m", *arguments], cwd=folder, check=True)


if __name__ == "__main__":
    # From a copy, since a build writes in its folder and other builds may be running.
    shutil.copytree(CHECKOUT, "copy", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    python("build", "--sdist", "--outdir", "dist", "copy")
    (archive,) = Path("dist").glob("*.tar.gz")
    python("tarfile", "--extract", archive)
    unpacked = Path(archive.name.removesuffix(".tar.gz"))
    assert (unpacked / "tox.ini").is_file()
    if (CHECKOUT.parent / "shared").is_dir():  # The tests look for it beside the package.
        Path("shared").symlink_to(CHECKOUT.parent / "shared")
    python(
        "pip",
        "install",
        "-q",
        "-e",
        ".[test]" if os.environ.get("CI") else ".[test,docs]",
        folder=unpacked,
    )
    python("pytest", "-q", folder=unpacked)
    if not os.environ.get("CI"):  # There the browser's tests build them.
        python("sphinx", "-q", "-W", "-b", "html", "docs", "docs/_build/html", folder=unpacked)

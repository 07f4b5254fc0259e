"""A published site survives its next build, behind a server that lets browsers cache it."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from reader import COST, EXERCISE, code_in, expect_code, press, your_work

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "18d65dd"  # 0.3.0
WORKED = '.example[data-code*="explain.cost([2, 2]"]'
FETCH = """import build_site, pathlib
for package in build_site.PACKAGES:
    build_site.fetch(package, pathlib.Path("../runtime"))"""


@pytest.fixture(scope="module")
def old_site(tmp_path_factory):
    """The release's own build of one chapter, from git's history."""
    folder = tmp_path_factory.mktemp("old")
    git = ["git", "-C", ROOT]
    if not shutil.which("git") or subprocess.run([*git, "cat-file", "-e", RELEASE]).returncode:
        pytest.skip(f"The old build needs a git history with the commit {RELEASE}.")
    subprocess.run([*git, "archive", "-o", folder / "old.tar", RELEASE], check=True)
    subprocess.run(["tar", "-xf", "old.tar"], cwd=folder, check=True)
    docs = folder / "docs"
    for path in docs.rglob("*.rst"):
        if path.stem not in ("index", "cost"):
            path.unlink()
    (folder / "runtime").mkdir()
    subprocess.run([sys.executable, "-c", FETCH], cwd=docs, check=True)
    site = folder / "site"
    options = ["-Q", "-D", f"runtime={folder / 'runtime'}"]  # Links to other pages are broken.
    subprocess.run([sys.executable, "-m", "sphinx", *options, docs, site], cwd=docs, check=True)
    for path in site.rglob("*"):
        os.utime(path, (1e9, 1e9))  # The server goes by a file's date.
    return site


def publish(site, built):
    (built / "published").unlink(missing_ok=True)
    (built / "published").symlink_to(site)


def test_python_loads_and_all_work_is_there_after_an_upgrade(
    visit_in_chromium, built, old_site, solution
):
    publish(old_site, built)
    page = visit_in_chromium()
    page.goto("/published/chapters/cost.html")
    exercise = page.locator(EXERCISE)
    answer = page.locator('[data-code^="problem.check("]')
    for box, code in (exercise, solution), (answer, 'problem.check("17/4")'):
        press(box, "Edit and run")
        expect(box.get_by_role("status")).to_contain_text("Done")
        box.locator("textarea").fill(code)
        press(box, "Run")
        expect(box.locator(".output-right")).to_be_visible()
    cost = page.locator(COST)
    press(cost, "Edit")
    cost.locator("textarea").fill("# set aside")
    press(cost, "Reset")
    press(page.locator(".experiment").first, "Make the change and run")
    edited = cost.locator("textarea").input_value()

    publish(built / "site", built)
    page.reload()
    expect_code(exercise, solution)
    expect(exercise.get_by_text("✓ Solved")).to_be_visible()
    assert code_in(cost) == edited
    press(page.locator(WORKED), "Edit and run")
    expect(page.locator(f"{WORKED} .live .output-text")).to_have_text("7")  # 14 / 2, with no m
    written = your_work(page).locator("pre").all_text_contents()
    assert sorted(written) == sorted([solution, 'problem.check("17/4")', edited, "# set aside"])


def test_the_name_of_each_file_of_the_runner_follows_its_content(built):
    runtime = built / "site" / "_static" / "runtime"
    scripts = [*runtime.glob("*.js"), *runtime.glob("*.zip")]
    assert {"main", "worker", "python"} <= {path.stem.split("-")[0] for path in scripts}
    for path in scripts:
        assert hashlib.sha256(path.read_bytes()).hexdigest().startswith(path.stem.split("-")[1])
    page = (built / "site" / "chapters" / "cost.html").read_text("utf-8")
    assert all("?v=" in address for address in re.findall(r'<script[^>]* src="(.*?)"', page))

"""Build the docs, serve them on localhost, and open them in Chromium.

With ``--firefox``, the tests that take ``visit`` or ``hands`` run in Firefox too. With
``--webkit``, those that take ``hands`` run in WebKit alone.
"""

import functools
import http.server
import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import ClassVar

import pytest
from playwright.sync_api import expect, sync_playwright

DOCS = Path(__file__).resolve().parents[2] / "docs"
PATIENCE = 120_000  # milliseconds; it bounds a hang, and measures nothing
PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}

expect.set_options(timeout=PATIENCE)
sys.path.append(str(Path(__file__).parent))  # for drivers.py and reader.py
pytest.register_assert_rewrite("reader")


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="run the main tests in Firefox too")
    parser.addoption("--webkit", action="store_true", help="run test_hands.py in WebKit alone")
    parser.addoption("--built", type=Path, help="keep the builds in this folder, and reuse them")


def pytest_generate_tests(metafunc):
    names = list(PROGRAMS) if metafunc.config.getoption("firefox", False) else ["chromium"]
    if "visit" in metafunc.fixturenames:
        metafunc.parametrize("visit", names, indirect=True)
    if "hands" in metafunc.fixturenames:
        ways = [(name, pointer) for name in names for pointer in ("mouse", "touch")]
        ways = [("webkit", "mouse")] if metafunc.config.getoption("webkit", False) else ways
        metafunc.parametrize("hands", ways, indirect=True, ids="-".join)


@pytest.fixture(scope="session")
def built(request, tmp_path_factory):
    """A folder with two builds: ``site`` has the runtime, and ``plain`` does not."""
    folder = request.config.getoption("built", None) or tmp_path_factory.mktemp("docs")
    if not (folder / "site").exists():
        subprocess.run([sys.executable, DOCS / "build_site.py", folder / "site"], check=True)
    if not (folder / "plain").exists():
        reuse = ["-d", folder / "site-doctrees"]
        sphinx = [sys.executable, "-m", "sphinx", "-q", "-W"]
        subprocess.run([*sphinx, *reuse, DOCS, folder / "plain"], check=True)
    return folder.resolve()


class Handler(http.server.SimpleHTTPRequestHandler):
    spoiled: ClassVar = {}  # from a file's name, less its digest, to a function that answers

    def do_GET(self):
        name = re.sub(r"-[0-9a-f]{12}|\?.*", "", self.path.rpartition("/")[2])
        answer = self.spoiled.get(name, Handler.send_file)
        answer(self)

    def do_HEAD(self):
        self.do_GET()

    def send_file(self):
        if self.command == "HEAD":
            super().do_HEAD()
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


class Server(http.server.ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A browser hangs up on what it no longer needs."""


@pytest.fixture(scope="session")
def origin(built):
    with Server(("127.0.0.1", 0), functools.partial(Handler, directory=built)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def spoiled():
    """What is put in this dict spoils the server's answers, until the test ends."""
    yield Handler.spoiled
    Handler.spoiled.clear()


@pytest.fixture(scope="session")
def browsers():
    """A function from a browser's name to that browser, which starts on first use."""
    with sync_playwright() as playwright:

        @functools.cache
        def launch(name):
            path = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
            assert path, f"These tests need one of {', '.join(PROGRAMS[name])} on PATH."
            channel = "moz-firefox" if name == "firefox" else None  # as Mozilla ships it
            return getattr(playwright, name).launch(executable_path=path, channel=channel)

        yield launch


@pytest.fixture(scope="session")
def browser(browsers):
    return browsers("chromium")


@contextmanager
def watched_page(browser, origin, logs_errors=False, **options):
    """A page in a new profile. It fails if it has an error, or asks for anything from outside."""
    faults = []
    with browser.new_context(base_url=origin, **options) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()

        def requested(request):
            if not request.url.startswith((f"{origin}/", "file:", "data:", "about:")):
                faults.append(f"{page.url} requested {request.url}")

        def logged(message):
            if message.type == "error" and not logs_errors:
                faults.append(f"{page.url} logged {message.text} ({message.location['url']})")

        context.on("request", requested)
        context.on("console", logged)
        page.on("pageerror", lambda error: logs_errors or faults.append(f"{page.url}: {error}"))
        yield page
    assert not faults


@pytest.fixture(scope="module")
def page(browser, origin):
    """The tests of a file share this page, because Python takes seconds to load."""
    with watched_page(browser, origin) as page:
        yield page


def profiles(browser, origin):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(watched_page(browser, origin, **options))


@pytest.fixture
def visit(request, browsers, origin):
    """A function that gives a page in a new profile. The test runs once for each browser."""
    yield from profiles(browsers(request.param), origin)


@pytest.fixture
def visit_in_chromium(browser, origin):
    yield from profiles(browser, origin)


@pytest.fixture
def solution():
    """What a reader types to pass the exercise on the cost."""
    return """def my_cost(theta, X, y):
    h = [theta[0] + sum(t * a for t, a in zip(theta[1:], x)) for x in X]
    return sum((a - b) ** 2 for a, b in zip(h, y)) / (2 * len(y))
check.exercise("regression.cost", my_cost)"""

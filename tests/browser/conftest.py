"""Build the docs, serve them on localhost, and open them in Chromium."""

import functools
import http.server
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

DOCS = Path(__file__).resolve().parents[2] / "docs"
PATIENCE = 120_000  # milliseconds; it bounds a hang, and measures nothing
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with two builds: ``site`` has the runtime, and ``plain`` does not."""
    folder = tmp_path_factory.mktemp("docs")
    subprocess.run([sys.executable, DOCS / "build_site.py", folder / "site"], check=True)
    reuse = ["-d", folder / "site" / ".doctrees"]
    sphinx = [sys.executable, "-m", "sphinx", "-q", "-W"]
    subprocess.run([*sphinx, *reuse, DOCS, folder / "plain"], check=True)
    return folder


class Handler(http.server.SimpleHTTPRequestHandler):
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


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    assert path, f"These tests need one of {', '.join(CHROMIUMS)} on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def page(browser, origin):
    """A page that fails its tests if it logs an error, or asks for anything from outside.

    The tests of a file share it, because Python takes seconds to load.
    """
    faults = []
    with browser.new_context(base_url=origin) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()

        def requested(request):
            if not request.url.startswith((f"{origin}/", "file:", "data:")):
                faults.append(f"{page.url} requested {request.url}")

        def logged(message):
            if message.type == "error":
                faults.append(f"{page.url} logged {message.text} ({message.location['url']})")

        context.on("request", requested)
        context.on("console", logged)
        page.on("pageerror", lambda error: faults.append(f"{page.url} raised {error}"))
        yield page
    assert not faults

"""A mouse or a finger, and a keyboard, in three browsers. Each sends the browser's own events.

Playwright has no finger for Firefox, and cannot drive Debian's WebKit. So those two are driven by
WebDriver: Firefox over its own Marionette port, and WebKit through WebKitWebDriver.
"""

import http.client
import json
import math
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

KEYS = {"Backspace": "\ue003", "Enter": "\ue006", "Shift": "\ue008", "Control": "\ue009"}
KEYS |= {"End": "\ue010", "ArrowRight": "\ue014"}


def eventually(ask, seconds=120):
    """Its first true answer. The time bounds a hang, and measures nothing."""
    deadline = time.monotonic() + seconds
    while not (answer := ask()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
    return answer


class Hands:
    undo, last_click = "Control+z", ((0, 0), 0)

    def click(self, *place):
        """Scrolling brings each target to one spot, where two quick clicks would be a double."""
        last_place, then = self.last_click
        if math.dist(place, last_place) < 100:
            time.sleep(max(0, then + 0.6 - time.monotonic()))
        self._click(*place)
        self.last_click = place, time.monotonic()


class Playwright(Hands):
    def __init__(self, page, pointer):
        self.page, self.pointer = page, pointer
        self.goto, self.reload, self.type = page.goto, page.reload, page.keyboard.type
        self.press = page.keyboard.press

    def evaluate(self, function, *args):
        return self.page.evaluate(f"(args) => ({function})(...args)", list(args))

    def _click(self, x, y):
        (self.page.touchscreen.tap if self.pointer == "touch" else self.page.mouse.click)(x, y)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()


class WebDriver(Hands):
    """``send(command, parameters)`` takes the commands by their paths in the standard."""

    def __init__(self, send, pointer):
        self.send, self.pointer = send, pointer

    def goto(self, url):
        self.send("url", {"url": url})

    def reload(self):
        self.send("refresh", {})

    def evaluate(self, function, *args):
        script = f"return ({function})(...arguments)"
        return self.send("execute/sync", {"script": script, "args": args})

    def _click(self, x, y):
        self.drag((x, y))

    def drag(self, *places):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        device = {"type": "pointer", "id": "pointer", "parameters": {"pointerType": self.pointer}}
        self.send("actions", {"actions": [device | {"actions": [first, down, *rest, up]}]})

    def press(self, chord):
        self._hold([KEYS.get(key, key) for key in chord.split("+")])

    def type(self, text):
        for character in text:
            self._hold([character])

    def _hold(self, keys):
        events = [{"type": "keyDown", "value": key} for key in keys]
        events += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.send("actions", {"actions": [{"type": "key", "id": "keys", "actions": events}]})


@contextmanager
def running(*command, **variables):
    """It ends with all that it has started."""
    assert shutil.which(command[0]), f"This test needs {command[0]} on PATH."
    with subprocess.Popen(command, env=os.environ | variables, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


MARIONETTE = {"session": "NewSession", "url": "Navigate", "refresh": "Refresh"}
MARIONETTE |= {"execute/sync": "ExecuteScript", "actions": "PerformActions"}


@contextmanager
def firefox(program, profile, pointer):
    settings = {"marionette.port": 0, "dom.w3c_touch_events.enabled": int(pointer == "touch")}
    settings["services.settings.server"] = "data:,#remote-settings-dummy/v1"  # It calls no one.
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(a)});" for name, a in settings.items()]
    (profile / "user.js").write_text("\n".join(lines))
    note = profile / "MarionetteActivePort"
    options = ["--headless", "--marionette", "--no-remote", "--profile", profile]
    with running(program, *options, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
        port = int(eventually(lambda: note.exists() and note.read_text()))
        with socket.create_connection(("127.0.0.1", port)) as line, line.makefile("rb") as replies:

            def receive():
                size = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(size)))

            def send(command, parameters):
                message = json.dumps([0, 0, f"WebDriver:{MARIONETTE[command]}", parameters])
                line.sendall(f"{len(message)}:{message}".encode())
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()  # its greeting
            send("session", {})
            yield WebDriver(send, pointer)


@contextmanager
def webkit(pointer):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def post(path, parameters):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        try:
            connection.request("POST", path, json.dumps(parameters))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        finally:
            connection.close()
        assert reply.status == 200, value
        return value

    def start():
        with suppress(ConnectionRefusedError):
            return post("/session", {"capabilities": {}})["sessionId"]

    with running("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"):
        session = eventually(start)
        hands = WebDriver(lambda name, given: post(f"/session/{session}/{name}", given), pointer)
        hands.undo = "Backspace"  # This browser has no key for undo, even in a bare text box.
        yield hands

"""A mouse or a finger, and a keyboard, in three browsers. Each sends the browser's own events.

Playwright has no finger for Firefox, and cannot drive Debian's WebKit. So Selenium drives those
two, through the geckodriver and the WebKitWebDriver that are on PATH.
"""

import math
import shutil
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.keys import Keys

# A person acts on what has been painted. After a key, the editor may scroll in the next frame.
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
KEYS = {
    "ArrowRight": Keys.ARROW_RIGHT,
    "Backspace": Keys.BACKSPACE,
    "Control": Keys.CONTROL,
    "Enter": Keys.RETURN,
    "Shift": Keys.SHIFT,
    "Tab": Keys.TAB,
}


class Hands:
    last_click = ((0, 0), 0)  # its place and its time

    def click(self, *place):
        """Scrolling brings each target to one spot, where two quick clicks would be a double."""
        last_place, then = self.last_click
        if math.dist(place, last_place) < 100:
            time.sleep(max(0, then + 0.6 - time.monotonic()))
        self._click(*place)
        self.last_click = place, time.monotonic()


class Playwright(Hands):
    def __init__(self, page, pointer):
        self.page = page
        self.pointer = pointer
        self.goto = page.goto
        self.reload = page.reload
        self.type = page.keyboard.type
        self.press = page.keyboard.press

    def evaluate(self, function, *args):
        call = f"{PAINTED}.then(() => ({function})(...args))"
        return self.page.evaluate(f"(args) => {call}", list(args))

    def _click(self, x, y):
        if self.pointer == "touch":
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()


class Selenium(Hands):
    def __init__(self, driver, pointer):
        self.driver = driver
        self.pointer = pointer
        self.goto = driver.get
        self.reload = driver.refresh

    def evaluate(self, function, *args):
        call = f"{PAINTED}.then(() => ({function})(...args))"
        script = f"const args = [...arguments], done = args.pop(); {call}.then(done)"
        return self.driver.execute_async_script(script, *args)

    def _click(self, x, y):
        self.drag((x, y))

    def drag(self, start, *later):
        device = PointerInput(self.pointer, self.pointer)
        actions = ActionBuilder(self.driver, mouse=device, duration=0)
        actions.pointer_action.move_to_location(*map(round, start)).pointer_down()
        for place in later:
            actions.pointer_action.move_to_location(*map(round, place))
        actions.pointer_action.pointer_up()
        actions.perform()

    def press(self, chord):
        keys = [KEYS.get(key, key) for key in chord.split("+")]
        actions = ActionBuilder(self.driver)
        for key in keys:
            actions.key_action.key_down(key)
        for key in reversed(keys):
            actions.key_action.key_up(key)
        actions.perform()

    def type(self, text):
        webdriver.ActionChains(self.driver).send_keys(text).perform()


def on_path(*names):
    """Selenium is always told where a program is, so that it never downloads one."""
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"This test needs {' or '.join(names)} on PATH."
    return path


@contextmanager
def firefox(pointer):
    options = webdriver.FirefoxOptions()
    options.binary_location = on_path("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("dom.w3c_touch_events.enabled", int(pointer == "touch"))
    service = webdriver.FirefoxService(on_path("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield Selenium(driver, pointer)


@contextmanager
def webkit(pointer):
    """It needs a display, such as xvfb-run gives."""
    service = webdriver.WebKitGTKService(on_path("WebKitWebDriver"))
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        yield Selenium(driver, pointer)

"""Works the display as a person would, and counts the touches."""

import time
from functools import cached_property
from uuid import uuid4

from playwright.sync_api import expect

from assistant.readers.sightings import Health
from assistant.table.commands import Command
from tests.waiting import eventually
from tests.web.table.display.scenes import TWO_BOXES, Silent

KEYPAD = {
    "Enter": "NumpadEnter",
    "+": "NumpadAdd",
    "-": "NumpadSubtract",
    "*": "NumpadMultiply",
    "/": "NumpadDivide",
    ".": "NumpadDecimal",
    **{digit: f"Numpad{digit}" for digit in "0123456789"},
}
PAUSE = 1.0  # Seconds between presses. Each carries its own time stamp, so no test waits for them.
AT_ONCE = 0.0  # For a first press whose time is compared with the page's own clock.

POINT = """(target) => {
    target.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = target.getBoundingClientRect();
    const point = { x: x + width / 2, y: y + height / 2 };
    const button = target.closest("button, a");
    return !button.disabled && button.contains(document.elementFromPoint(point.x, point.y)) && point;
}"""

SHOWN = '() => !document.body.matches(".is-sending") && document.body.dataset.seq'

ORDERS = """() => [...document.querySelectorAll(".box:has(.slip)")].map((box) => [
    box.dataset.box,
    [...box.querySelectorAll(".slip")]
        .map((slip) => [...slip.querySelectorAll(".action, .amount")].map((each) => each.textContent))
        .map((words) => words.join(" ").toUpperCase()).sort().join(", "),
])"""


class Croupier:
    def __init__(self, page, url, table):
        self.page = page
        self.url = url
        self.table = table
        self.touches = 0
        self.prompt = page.locator(".prompt")
        self.sheet = page.locator("#sheet")
        self.strip = page.locator("#attention")
        self.toast = page.locator("#toasts .notice")
        self._clock = 0.0

    @property
    def view(self):
        return self.table.view

    def arrive(self, language="en"):
        self.page.goto(f"{self.url}/table/{self.table.id}?lang={language}")
        return self.catch_up()

    def catch_up(self):
        eventually(lambda: self.page.evaluate(SHOWN) == str(self.view["seq"]))
        return self

    def send(self, *lines):
        for line in lines:
            self.table.submit(Command(uuid4().hex, line, supervisor=True)).result(60)

    def happens(self, *lines):
        """As from a reader: it costs no touch."""
        self.send(*lines)
        self.catch_up()

    def deal(self, *parts):
        """A round on two boxes, from lines parted by semicolons."""
        self.happens(*TWO_BOXES, *(line for part in parts for line in part.split(";") if line))

    @cached_property
    def _browser(self):
        return self.page.context.new_cdp_session(self.page)

    def stamp(self, pause=PAUSE):
        """A short pause is kept exactly, so that a busy machine cannot stretch a bounce into two presses."""
        follows_closely = AT_ONCE < pause < PAUSE
        self._clock = (self._clock if follows_closely else max(self._clock, time.time())) + pause
        return self._clock

    def key(self, sign, pause=PAUSE, **details):
        """Presses it, and does not wait for the screen."""
        event = {"type": "rawKeyDown", "code": KEYPAD[sign], "key": sign, "timestamp": self.stamp(pause)}
        self._browser.send("Input.dispatchKeyEvent", event | details)

    def tap(self, point, pause=PAUSE):
        self.tap_at(point, self.stamp(pause))

    def tap_at(self, point, at):
        for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
            self._browser.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at}
            )

    def point_of(self, target):
        """Takes a locator, or the words on a button. It waits until a finger could press it."""
        if isinstance(target, str):
            layer = self.sheet if self.sheet.is_visible() else self.page
            target = layer.get_by_role("button", name=target, exact=True).first
        return eventually(lambda: target.evaluate(POINT))

    def press(self, keys):
        for key in keys.split():
            self.key(key)
            self.touches += 1
            self.catch_up()

    def touch(self, target):
        self.tap(self.point_of(target))
        self.touches += 1
        self.catch_up()

    def attach_shoe(self):
        """Attaches a shoe that works, so that no card needs a key."""
        self.table.attach("shoe", shoe := Silent())
        shoe.emit(Health(0, "ok"))
        expect(self.page.locator(".health.ok")).to_be_visible()
        return self

    def box(self, number):
        return self.page.locator(f'.box[data-box="{number}"]')

    def spot(self, number):
        return self.box(number).locator(".spot")

    def card_of(self, box, nth, hand=1):
        """Box 0 is the dealer. Cards count from 1, and -1 is the last."""
        place = {0: "dealer", "spare": "spare"}.get(box, f"{box}.{hand}")
        return self.page.locator(f'.felt .hand[data-id="{place}"] .card').nth(nth - (nth > 0))

    def in_row(self, row, name):
        return self.sheet.get_by_role("group", name=row).get_by_role("button", name=name, exact=True)

    def answer(self, code, nth=0):
        return self.strip.locator(f'.answers [data-code="{code}"]').nth(nth)

    def orders(self):
        """What each box is told, as {1: "PAY €10", 2: "TAKE? €20, PUSH"}."""
        return {int(box): orders for box, orders in self.page.evaluate(ORDERS)}

    def card(self, number):
        return self.page.locator(f'.felt .card[data-number="{number}"]')

    def hands(self, number):
        """The ranks shown on a box, as "T 6 | 8 3"."""
        hands = self.box(number).locator(".hand").all()
        return " | ".join(" ".join(hand.locator(".card").all_inner_texts()) for hand in hands).replace(
            "10", "T"
        )

    def slips(self, number):
        return [" ".join(text.split()) for text in self.box(number).locator(".slip").all_inner_texts()]

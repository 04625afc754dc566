"""Works the display as a person would, and counts the touches."""

import math
import time
from uuid import uuid4

from playwright.sync_api import expect

from assistant.table.commands import Command
from tests.waiting import eventually
from tests.web.table.display.scenes import TWO_BOXES

KEYPAD = {
    "Enter": "NumpadEnter",
    "+": "NumpadAdd",
    "-": "NumpadSubtract",
    "*": "NumpadMultiply",
    "/": "NumpadDivide",
    ".": "NumpadDecimal",
    **{digit: f"Numpad{digit}" for digit in "0123456789"},
}
DELIBERATE_SECONDS = 0.45  # The same touch any sooner is a bounce, which the display ignores.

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
        self._last_key = None
        self._last_point = (math.inf, math.inf)

    @property
    def view(self):
        return self.table.view

    def arrive(self, language="en"):
        self.page.goto(f"{self.url}/table/{self.table.id}?lang={language}")
        return self.catch_up()

    def catch_up(self):
        expect(self.page.locator("body.is-sending")).to_have_count(0)
        eventually(lambda: self.page.get_attribute("body", "data-seq") == str(self.view["seq"]))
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

    def press(self, keys):
        for key in keys.split():
            if key == self._last_key:
                time.sleep(DELIBERATE_SECONDS)
            self._last_key = key
            self.page.keyboard.press(KEYPAD[key])
            self.catch_up()

    def touch(self, target):
        """Takes a locator, or the words on a button."""
        if isinstance(target, str):
            layer = self.sheet if self.sheet.is_visible() else self.page
            target = layer.get_by_role("button", name=target, exact=True).first
        box = target.bounding_box()
        point = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if math.dist(point, self._last_point) < 30:
            time.sleep(DELIBERATE_SECONDS)
        self._last_point = point
        target.tap()
        self.touches += 1
        self.catch_up()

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

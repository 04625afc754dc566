"""Rules on a round as a supervisor would, at the table or in the pit."""

import math
import re
import time
from decimal import Decimal

from playwright.sync_api import expect

from tests.pit.playing import get, journalled, rounds
from tests.waiting import eventually

DELIBERATE_SECONDS = 0.45  # A touch in the same place any sooner is a bounce, which the display ignores.

# Not a route, which a page that is already open takes up some time after the call returns.
LOSE_NEXT_ANSWER = """() => {
  const real = window.fetch;
  window.answerWasLost = false;
  window.fetch = async (url, options) => {
    const response = await real(url, options);
    if (!/[/](commands|rulings)$/.test(url)) return response;
    window.fetch = real;
    window.answerWasLost = true;
    throw new TypeError("Failed to fetch");
  };
}"""


class Supervisor:
    def __init__(self, page, served):
        self.page = page
        self.served = served
        self.dialog = page.locator("dialog[open]")
        self.effect = self.dialog.locator(".ruling-effect")

    def deal(self, lines):
        """Plays from a new shoe. The first round of these lines is the one to rule on."""
        self._house_before = self._house()
        first, *rest = lines.split("; ")
        self.served.send("shuffle", first)
        self.round = self.served.table.view["round"]
        self.served.send(*rest)

    def happens(self, lines):
        self.served.send(*lines.split("; "))

    def touch(self, *steps):
        """Each step is the words on a button, or "Box 1 > 9 of hearts" for one in a group."""
        for step in steps:
            *groups, name = step.split(" > ")
            within = self.dialog
            for group in groups:
                within = within.get_by_role("group", name=group, exact=True)
            if name.startswith("hand "):
                self.tap(within.locator(".ruling-total").nth(int(name[-1]) - 1))
            else:
                self.tap(within.get_by_role("button", name=name, exact=True).last)

    def tap(self, target):
        target.tap()
        expect(self.dialog.get_by_text("Working it out")).to_have_count(0)

    def rulings(self):
        """The lines that the journal holds about this round."""
        about = re.compile(rf"(amend|void|complete|allow|owed|moved) {self.round} ")
        return [entry.text for entry in journalled(self.served.table) if about.match(entry.text)]

    def house_result(self):
        """What the day's report has gained since the deal."""
        return self._house() - self._house_before

    def _house(self):
        shown = re.search(r'"cards-result">(.*?)</span>', get(self.served, "/pit/reports").text, re.S)
        text = re.sub(r"<.*?>", "", shown[1]).replace("−", "-") if shown else "0"
        return Decimal(re.sub(r"[^-\d.]", "", text))

    def send_and_lose_the_answer(self):
        """The server takes the ruling, and the page never hears so."""
        self.page.evaluate(LOSE_NEXT_ANSWER)
        self.send()
        eventually(lambda: self.page.evaluate("window.answerWasLost"))


class AtTheTable(Supervisor):
    _last_touch = ((math.inf, math.inf), 0)

    def tap(self, target):
        box = target.bounding_box()
        point, (last_point, last_time) = (
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2),
            self._last_touch,
        )
        if math.dist(point, last_point) < 30:
            time.sleep(max(0, last_time + DELIBERATE_SECONDS - time.monotonic()))
        super().tap(target)
        self._last_touch = point, time.monotonic()

    def open(self):
        if self.page.url == "about:blank":
            self.page.goto(f"{self.served.url}/table/1")
        self.page.keyboard.press("Escape")  # The test before may have left the sheet open.
        expect(self.page.locator("body")).to_have_attribute("data-seq", str(self.served.table.view["seq"]))
        self.tap(self.page.get_by_role("button", name="Call the floor"))
        self.touch("Rulings")
        for number in range(self.served.table.view["round"], self.round, -1):
            expect(self.dialog.get_by_role("heading", name=f"Round {number}")).to_be_visible()
            self.touch("Round before")
        expect(self.dialog.get_by_role("heading", name=f"Round {self.round}")).to_be_visible()

    @property
    def confirm(self):
        return self.dialog.get_by_role("button", name="Continue")

    @property
    def debts(self):
        return self.dialog.locator(".ruling-debt b.warn")

    def key_amount(self, digits):
        for digit in digits:
            self.tap(self.dialog.locator(f'.digits [data-key="{digit}"]'))
        self.touch("OK")

    def send(self):
        self.touch("Continue", "Seen on CCTV", "Record the ruling")

    def record(self):
        self.send()
        expect(self.effect).to_have_text("Touch the card or the hand that is wrong.")

    def rule_again(self):
        pass  # The sheet stays open.

    def return_to_the_picture(self):
        self.touch("Back")

    def leave_the_picture(self):
        pass  # The balances are above it.

    def mark(self, box, how):
        debt = self.dialog.locator(".ruling-debt", has_text=re.compile(f"box {box}", re.I))
        self.tap(debt.get_by_role("button", name=how, exact=True))
        self.touch("Confirm")
        expect(self.effect).to_be_visible()


class InThePit(Supervisor):
    def open(self):
        [id] = [round.id for round in rounds(self.served) if round.number == self.round]
        self.page.goto(f"{self.served.url}/pit/rounds/{id}")
        self.rule_again()

    @property
    def confirm(self):
        return self.dialog.get_by_role("button", name="Record the ruling")

    @property
    def debts(self):
        return self.page.locator("#owed .ruling-debt b.warn")

    def key_amount(self, digits):
        self.dialog.get_by_role("textbox").first.fill(digits)
        self.touch("OK")

    def send(self):
        self.dialog.get_by_label("Reason").fill("Seen on CCTV")
        self.touch("Record the ruling")

    def record(self):
        before = len(self.rulings())
        self.send()
        expect(self.dialog).to_have_count(0)
        eventually(lambda: len(self.rulings()) > before)
        expect(self.page.locator("#steps [data-kind=ruling]")).to_have_count(len(self.rulings()))

    def rule_again(self):
        self.page.get_by_role("button", name="Amend", exact=True).tap()
        expect(self.effect).to_be_visible()

    def return_to_the_picture(self):
        pass  # It is beside the reason.

    def leave_the_picture(self):
        self.touch("Cancel")

    def mark(self, box, how):
        debt = self.page.locator("#owed .ruling-debt", has_text=re.compile(f"box {box}", re.I))
        debt.get_by_role("button", name=how, exact=True).tap()

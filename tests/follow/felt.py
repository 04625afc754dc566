"""A real table, told what a camera would have seen."""

from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from math import inf

from assistant.cards import Card
from assistant.follow.table.follower import TableFollower
from assistant.game import PRESETS, report_of
from assistant.readers.sightings import Passed
from assistant.readers.table_camera.sightings import Arrival, FeltSeen, LyingCard, Spot, StacksSeen
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table

AREAS = frozenset(range(8))
FRAME = 0.1
REPEAT = 0.5  # A camera reports this often, even if nothing has changed.
PACE = 2.0  # Seconds between the dealer's moves.


def reading(face):
    """Takes `8S`, with `8S?` for an unsure card, `8S*` for an unsure suit and `down` for a back."""
    guess = None if face == "down" else Card.parse(face[:2])
    card = guess if len(face) == 2 else None
    return {"card": card, "guess": guess, "rank_is_sure": bool(card) or "*" in face, "face_down": not guess}


class WatchedTable:
    def __init__(self, rules="montmartre", **house):
        self._house = house
        self.table = Table(Journal(), PRESETS.get(rules, rules), TableFollower(**house))
        self.lying = {}
        self.covered = set()  # The areas that an arm is over.
        self.spots = {}
        self.pace = PACE
        self.at = 0.0
        self._ids = count(1)
        self._is_unseen = False

    def see(self, kind, *fields, **named):
        self.at += FRAME
        return self.table.see(kind(self.at, *fields, **named), "camera")

    def look(self, first=False):
        """Reports the felt as it lies. A card that cannot be named keeps its area from being verified."""
        unsure = {card.spot.area for card in self.lying.values() if not (card.rank_is_sure or card.face_down)}
        clear = AREAS - self.covered - unsure
        if not self._is_unseen:
            self.see(FeltSeen, tuple(self.lying.values()), clear, clear, first, tuple(self.spots.values()))

    def wait(self, seconds=None):
        self.look()
        for _ in range(round((self.pace if seconds is None else seconds) / REPEAT)):
            self.at += REPEAT - FRAME
            self.look()

    @contextmanager
    def unseen(self):
        """No report of what is done meanwhile reaches the table."""
        self._is_unseen = True
        yield
        self._is_unseen = False

    def key(self, lines):
        for line in lines.split(";"):
            self.table.enter(Command(str(next(self._ids)), line))

    def lay(self, cards, right=0.0, angle=0.0, held=False):
        """Takes `8S@1 6D@D`, with faces as `reading` does. Gives the last one's id."""
        for text in cards.split():
            face, area = text.split("@")
            area = int(area.replace("D", "0"))
            under = [
                each
                for each in self.lying.values()
                if each.spot.area == area and abs(each.spot.right - right) < 0.3
            ]
            id, spot = next(self._ids), Spot(area, right, 0.3 * len(under), angle)
            self.lying[id] = LyingCard(id, spot, self._now(), held=held, **reading(face))
            self.wait()
        return id

    def _now(self):
        return Arrival(self.at, self.at + FRAME)

    def pull(self, face):
        self.see(Passed, next(self._ids), None if face == "?" else Card.parse(face))

    def deal(self, cards, **how):
        """Each card passes the shoe, and then lands."""
        for text in cards.split():
            self.pull(text[:2])
            self.lay(text, **how)

    def ids(self, *faces):
        return [id for face in faces for id, card in self.lying.items() if str(card.guess) == face]

    def move(self, *changes):
        """A card that leaves its area gets another id."""
        for id, change in changes:
            card = replace(self.lying[id], spot=replace(self.lying[id].spot, **change))
            if "area" in change:
                card = replace(card, id=next(self._ids), arrival=self._now())
                del self.lying[id]
            self.lying[card.id] = card
        self.wait()

    def part(self, left, right, about=0.0, by=0.42):
        (one,), (other,) = self.ids(left), self.ids(right)
        self.move((one, {"right": about - by, "near": 0}), (other, {"right": about + by, "near": 0}))

    def turn(self, id, face):
        """Shows another face there. Only a card that had none yet, and lay face up, keeps its id."""
        card = self.lying.pop(id)
        if card.card or card.face_down:
            card = replace(card, id=next(self._ids), arrival=replace(card.arrival, latest=self._now().latest))
        self.lying[card.id] = replace(card, **reading(face))
        self.wait()

    def clear(self, *faces):
        ids = self.ids(*faces) if faces else list(self.lying)
        self.lying = {id: card for id, card in self.lying.items() if id not in ids}
        self.wait()

    def chips(self, box, by, more=0, **other):
        """`by` is `dealer`, `player` or `nobody`. Tallies in `other` are added to those of the spot."""
        spot = self.spots[box]
        tallies = {f"by_{by}": more, **other} if by != "nobody" else other
        self.spots[box] = replace(
            spot,
            **{name: getattr(spot, name) + count for name, count in tallies.items()},
            stacks=spot.stacks + more,
            staked=spot.stacks + more > 0,
            changed_after=self.at if more else spot.changed_after,
        )
        self.wait()

    def hide(self, box, hidden=True):
        self.spots[box] = replace(self.spots[box], clear=not hidden)
        self.wait()

    def restart(self):
        self.table.journal.commit()
        self.table = Table(self.table.journal, self.table.game.rules, TableFollower(**self._house))
        found = Arrival(-inf, self.at + FRAME)
        cards = [replace(card, id=next(self._ids), arrival=found) for card in self.lying.values()]
        self.lying = {card.id: card for card in cards}
        self.look(first=True)
        self.wait()

    def answer(self, code):
        question = self.table.view()["questions"][0]
        self.key(next(answer["line"] for answer in question["answers"] if answer["code"] == code))

    @property
    def view(self):
        return self.table.view()

    @property
    def report(self):
        return report_of(self.table.game.round)

    @property
    def hands(self):
        return [" ".join(hand["cards"]) for box in self.report["boxes"] for hand in box["hands"]]

    @property
    def multiples(self):
        return [box["multiple"] for box in self.report["boxes"]]

    @property
    def alerts(self):
        return [alert["kind"] for alert in self.report["alerts"]]

    @property
    def doubts(self):
        return [doubt["kind"] for doubt in self.report.get("doubts", ())]

    @property
    def questions(self):
        return [question["code"] for question in self.table.view()["questions"]]


def dealt(cards, rules="montmartre", **house):
    table = WatchedTable(rules, **house)
    table.lay(cards)
    return table


def staked(*boxes, rules="montmartre", **house):
    """Between rounds, at a table with three betting spots."""
    table = WatchedTable(rules, **house)
    table.spots = {box: StacksSeen(box, clear=True) for box in (1, 2, 3)}
    table.look(first=True)
    for box in boxes:
        table.chips(box, "player", 1)
    return table

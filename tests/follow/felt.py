"""A real table, told what a camera would have seen."""

from dataclasses import replace
from itertools import count

from assistant.cards import Card
from assistant.follow.table import TableFollower
from assistant.game import PRESETS, report_of
from assistant.readers.sightings import Passed
from assistant.readers.table_camera.sightings import Found, Gone, Moved, Rested, Spot, Turned
from assistant.store.journal.journal import Journal
from assistant.table.commands import Command
from assistant.table.table import Table


class WatchedTable:
    def __init__(self, rules="montmartre", **house):
        self._house = house
        self.table = Table(Journal(), PRESETS.get(rules, rules), TableFollower(**house))
        self.tracked = {}
        self._ticks = count(1)

    def see(self, kind, *fields, **named):
        return self.table.see(kind(next(self._ticks), *fields, **named), "camera")

    def key(self, lines):
        for line in lines.split(";"):
            self.table.enter(Command(str(next(self._ticks)), line))

    def lay(self, cards, right=0.0, angle=0.0):
        """Takes `8S@1 6D@D`, with `8S?` for an unsure card and `down` for a back. Gives the last one's id."""
        for text in cards.split():
            face, area = text.split("@")
            area = int(area.replace("D", "0"))
            under = [
                each
                for each in self.tracked.values()
                if each.spot.area == area and abs(each.spot.right - right) < 0.3
            ]
            spot = Spot(area, right, 0.3 * len(under), angle)
            guess = None if face == "down" else Card.parse(face.rstrip("?"))
            id = next(self._ticks)
            self.tracked[id] = Rested(id, id, spot, None if "?" in face else guess, guess, face == "down")
            self.table.see(self.tracked[id], "camera")
        return id

    def pull(self, face):
        self.see(Passed, next(self._ticks), None if face == "?" else Card.parse(face))

    def deal(self, cards, **how):
        """Each card passes the shoe, and then lands."""
        for text in cards.split():
            self.pull(text[:2])
            self.lay(text, **how)

    def ids(self, *faces):
        return [id for face in faces for id, card in self.tracked.items() if str(card.guess) == face]

    def move(self, *changes):
        for id, change in changes:
            self.tracked[id] = replace(self.tracked[id], spot=replace(self.tracked[id].spot, **change))
        self.see(Moved, tuple((id, self.tracked[id].spot) for id, _ in changes))

    def part(self, left, right, about=0.0, by=0.42):
        (one,), (other,) = self.ids(left), self.ids(right)
        self.move((one, {"right": about - by, "near": 0}), (other, {"right": about + by, "near": 0}))

    def turn(self, id, face):
        self.see(Turned, id, Card.parse(face))

    def clear(self, *faces):
        ids = self.ids(*faces) if faces else list(self.tracked)
        self.tracked = {id: card for id, card in self.tracked.items() if id not in ids}
        self.see(Gone, tuple(ids))

    def restart(self):
        self.table.journal.commit()
        self.table = Table(self.table.journal, self.table.game.rules, TableFollower(**self._house))
        self.see(Found, tuple(self.tracked.values()))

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
    def questions(self):
        return [question["code"] for question in self.table.view()["questions"]]

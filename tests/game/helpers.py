from itertools import count

from assistant.game import Game, Rules, parse, report_of


class Play:
    """A game fed from lines parted by semicolons. Keyword arguments are rules."""

    def __init__(self, log="", **rules):
        self.game, self.ids, self.results = Game(Rules.from_dict(rules)), count(3, 2), {}
        self.then(log)

    def then(self, log):
        for line in log.split(";"):
            for input in parse(line):
                self.game.apply(self.game.pin(input), next(self.ids))
                self.results |= self.game.take_results()
        return self

    @property
    def report(self):
        return report_of(self.game.round)

    @property
    def view(self):
        return self.game.view()

    @property
    def status(self):
        return self.report["status"]

    @property
    def nets(self):
        return [box["net"] for box in self.report["boxes"]]

    @property
    def hands(self):
        return [" ".join(hand["cards"]) for box in self.report["boxes"] for hand in box["hands"]]

    @property
    def dealer(self):
        return " ".join(self.report["dealer"]["cards"])

    @property
    def alerts(self):
        return [alert["kind"] for alert in self.report["alerts"]]

    @property
    def questions(self):
        return [question["code"] for question in self.view["questions"]]

    def answer(self, question, answer):
        asked = next(each for each in self.view["questions"] if each["code"] == question)
        return self.then(
            next(each["line"] for each in asked["answers"] if answer in (each["code"], each.get("face")))
        )

    def pictures(self, question):
        """The stories on offer, each as the line that picks it."""
        asked = next(each for each in self.view["questions"] if each["code"] == question)
        return [answer["line"] for answer in asked["answers"] if answer["code"] == "story"]

    @property
    def doubts(self):
        return [(doubt["kind"], doubt["boxes"]) for doubt in self.report["doubts"]]

    @property
    def certain(self):
        return self.report["certain"]

    def owed(self, round=1):
        return {
            debt["box"]: debt["amount"]
            for debt in report_of(self.game.find(round))["balances"]
            if debt["amount"]
        }

"""The model's one door to the game: lines go in, and views and reports come out."""

from time import process_time

from assistant.game import report_of
from tests.game.helpers import Play


class Screen:
    def __init__(self, house):
        self.house, self.log, self.seconds = house, [], []
        self._play, self._view = Play(**house), None

    def send(self, line):
        self.log.append(line)
        self._play.then(line)
        self._view = None

    def correct(self, line):
        """Sends a line that counts as a correction, and times it up to the next view."""
        began = process_time()
        self.send(line)
        self._view = self._play.game.view(1)
        self.seconds.append(process_time() - began)

    @property
    def view(self):
        self._view = self._view or self._play.game.view(1)
        return self._view

    @property
    def report(self):
        return report_of(self._play.game.find(1))

    @property
    def debts(self):
        return [balance for balance in self.report["balances"] if balance["amount"]]

    @property
    def nets(self):
        return {box["box"]: box["net"] and round(100 * float(box["net"])) for box in self.report["boxes"]}

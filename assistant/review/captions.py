"""What an annotated video says at each area: the totals, and then the payouts."""

from assistant.game import report_of
from assistant.game.views.report_types import BoxReport, HandReport
from assistant.readers.table_camera.layout import DEALER
from assistant.table.table import Table


class Captions:
    def __init__(self, table: Table) -> None:
        self._table, self._written = table, -1
        self._lines: dict[int, list[str]] = {}

    def __call__(self) -> dict[int, list[str]]:
        """Lines of text by area. They are asked for at every frame, and change only with the journal."""
        if self._written != self._table.journal.head.seq:
            self._written, round = self._table.journal.head.seq, self._table.game.round
            self._lines = {}
            if round:
                report = report_of(round)
                in_doubt = {box for doubt in report.get("doubts", []) for box in doubt["boxes"]}
                total = report["dealer"]["total"]
                self._lines = {box["box"]: _of_box(box, box["box"] in in_doubt) for box in report["boxes"]}
                self._lines[DEALER] = [f"Round {report['round']}" + f": dealer {total}" * bool(total)]
        return self._lines


def _of_box(box: BoxReport, in_doubt: bool) -> list[str]:
    lines = [_of_hand(hand) for hand in box["hands"] if hand["total"]]
    if box["multiple"] is not None:
        gain = f"{box['multiple']:+g}x" if box["net"] is None else "+" * (box["net"][0] != "-") + box["net"]
        lines.append(gain + " ?" * in_doubt)
    return lines


def _of_hand(hand: HandReport) -> str:
    return f"{hand['total']} {hand['outcome'] or ''}".strip()

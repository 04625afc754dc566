"""Rounds, for people to read in a terminal."""

from collections import Counter
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from assistant.game.views.report_types import DealerReport, HandReport, Report

_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_NO_HAND: HandReport = {"cards": [], "total": None, "outcome": None, "doubled": False}
_STYLES = {"blackjack": "bold green", "win": "green", "push": "", "lose": "dim", "bust": "dim"}


def print_rounds(rounds: Iterable[Report]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    signs = _SIGNS if console.encoding.startswith("utf") else {}
    tally: Counter[str] = Counter()
    alerts = 0
    for report in rounds:
        console.print(_round(report, signs))
        tally[report["status"]] += 1
        alerts += len(report["alerts"])
    statuses = ", ".join(f"{count} {status}" for status, count in tally.items()) or "none"
    console.print(f"Rounds: {statuses}. Alerts: {alerts or 'none'}.", style="bold")


def _round(report: Report, signs: dict[str, str]) -> Text:
    text = Text()
    text.append(f"Round {report['round']}", "bold")
    text.append(f"  {report['status']}\n", "" if report["status"] == "settled" else "yellow")
    text.append(_hand("Dealer", report["dealer"], signs)).append("\n")
    for box in report["boxes"]:
        for index, hand in enumerate(box["hands"] or [_NO_HAND]):
            outcome = (hand["outcome"] or "") if box["hands"] else "sits out"
            text.append(_hand("" if index else f"Box {box['box']}", hand, signs))
            text.append(f"  {outcome:<10}", _STYLES.get(outcome, ""))
            if index == 0 and box["multiple"] is not None:
                text.append(f"{box['multiple']:>+5g}x {box['net'] or '':>9}", "bold")
            text.append("\n")
    for alert in report["alerts"]:
        where = "".join(f", {key} {alert.get(key)}" for key in ("box", "card", "line") if alert.get(key))
        text.append(f"  ! {alert['kind'].replace('_', ' ')}{where}\n", "yellow")
    for ruling in report["rulings"]:
        effect = "" if ruling["applied"] else ", which does not fit the round and changed nothing"
        text.append(f"  Ruling{effect}: {ruling['line']}\n", "" if ruling["applied"] else "yellow")
    return text


def _hand(owner: str, hand: DealerReport, signs: dict[str, str]) -> Text:
    cards = Text(" ").join(_card(card, signs) for card in hand["cards"])
    cards.pad_right(max(0, 24 - len(cards)))
    return Text.assemble(f"  {owner:<8}", cards, f"{hand['total'] or '':>3}")


def _card(card: str, signs: dict[str, str]) -> Text:
    rank, suit = card[0].replace("T", "10"), card[1:]
    return Text(rank + signs.get(suit, suit), "red" if suit in ("H", "D") else "")

"""Rounds, for people to read in a terminal."""

from collections import Counter

from rich.console import Console
from rich.text import Text

from assistant.game import money
from assistant.game.kinds import NoticeKind, UncertaintyKind
from assistant.game.views.report_types import DealerReport, Debt, HandReport, Report, Sum
from assistant.review.replay import ReaderFault, Replay

NO_ROUNDS = "No round was found, so nothing was checked."

_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_NO_HAND: HandReport = {"cards": [], "total": None, "outcome": None, "doubled": False}
# A round that is not settled says so in its heading, so those kinds need no words here.
_DOUBTS: dict[UncertaintyKind, str] = {
    "cards_missing": "cards may be missing",
    "stories_differ": "the cards and keys fit several stories, which pay differently",
    "other_hands": "the slip behind a stated hand may have shifted the others",
    "spare_card": "a card has no place",
    "refused_key": "a key or a correction was refused",
    "lapsed_key": "a key no longer fits after a correction",
    "paused_cards": "cards were read while the table was paused",
    "first_card": "the last round's spare card may have begun this one",
    "which_pair": "it is not known which pair a side bet was dealt",
    "not_seen": "the camera had no clear view of the finished hands",
    "out_of_order": "a key and a card may have changed places",
    "missed_peek": "boxes played on against a blackjack",
    "differs": "the camera saw other cards than these",
    "card_left": "a card left its hand",
    "read_twice": "a card of an earlier round was read again",
    "stood": "a card may belong to a later hand",
    "doubled": "a hand may have doubled",
    "split": "a hand may have split",
    "unread_card": "a card was not read",
    "overflow": "the round had more lines than it can take",
}
_NOTICES: dict[NoticeKind, str] = {
    "gap": "a reader was blind for a while",
    "fault": "the shoe reported a fault",
    "overflow": "further lines were journalled, but not played",
    "exposed_card": "a card was exposed by mistake",
    "new_shoe": "a shuffle may have been missed",
}
_STYLES = {"blackjack": "bold green", "win": "green", "push": "", "lose": "dim", "bust": "dim"}


def print_rounds(played: Replay) -> None:
    console = Console(highlight=False, soft_wrap=True)
    signs = _SIGNS if console.encoding.startswith("utf") else {}
    tally: Counter[str] = Counter()
    faults = played.faults
    alerts = in_doubt = 0
    for report in played.rounds():
        console.print(_round(report, signs))
        tally[report["status"]] += 1
        alerts += len(report["alerts"])
        in_doubt += report["status"] == "settled" and not report.get("certain")
    for fault in faults:
        console.print(Text(in_words(fault), "yellow"))
    for remark in played.remarks:
        console.print(Text(remark, "yellow"))
    statuses = ", ".join(f"{count} {status}" for status, count in tally.items())
    summary = f"Rounds: {statuses}. Alerts: {alerts or 'none'}." if tally else NO_ROUNDS
    summary += f" In doubt: {in_doubt}." * bool(in_doubt) + f" Reader faults: {len(faults)}." * bool(faults)
    console.print(summary, style="bold")


def in_words(fault: ReaderFault) -> str:
    return f"Reader fault at {fault.at:.1f} s: {fault.cause}"


def _time(seconds: float) -> str:
    """As a video player shows it."""
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


def _round(report: Report, signs: dict[str, str]) -> Text:
    text = Text()
    text.append(f"Round {report['round']}", "bold")
    doubts = [doubt for doubt in report.get("doubts", []) if doubt["kind"] in _DOUBTS]
    in_doubt = {box for doubt in doubts for box in doubt["boxes"]}
    state = report["status"] + ", partial" * report.get("partial", False) + ", in doubt" * bool(doubts)
    text.append(f"  {state}", "" if report.get("certain") else "yellow")
    text.append(f"  {_time(report['began'])} to {_time(report['ended'])}\n" if "began" in report else "\n")
    text.append(_hand("Dealer", report["dealer"], signs)).append("\n")
    for box in report["boxes"]:
        for index, hand in enumerate(box["hands"] or [_NO_HAND]):
            outcome = (hand["outcome"] or "") if box["hands"] else "sits out"
            text.append(_hand("" if index else f"Box {box['box']}", hand, signs))
            text.append(f"  {outcome:<10}", _STYLES.get(outcome, ""))
            if index == 0 and box["multiple"] is not None:
                text.append(f"{box['multiple']:>+5g}x {box['net'] or '':>9}", "bold")
                text.append(" ?" * (box["box"] in in_doubt), "bold yellow")
            text.append("\n")
    for alert in report["alerts"]:
        where = "".join(f", {key} {alert.get(key)}" for key in ("box", "card", "line") if alert.get(key))
        text.append(f"  ! {alert['kind'].replace('_', ' ')}{where}\n", "yellow")
    for doubt in doubts:
        boxes = f"{'boxes' if len(doubt['boxes']) > 1 else 'box'} {', '.join(map(str, doubt['boxes']))}"
        text.append(f"  ? {_DOUBTS[doubt['kind']]} ({boxes})\n", "yellow")
    for notice in report["notices"]:
        text.append(f"  Notice: {_NOTICES[notice]}\n", "yellow")
    for ruling in report["rulings"]:
        effect = "" if ruling["applied"] else ", which does not fit the round and changed nothing"
        text.append(f"  Ruling{effect}: {ruling['line']}\n", "" if ruling["applied"] else "yellow")
    for balance in report.get("balances", []):
        text.append(f"  Owed {_debt(balance)}", "bold")
        text.append(" ?" * (balance["unsure"] or balance["box"] in in_doubt), "bold yellow")
        text.append(f" (due {_gain(balance['due'])}, moved {_gain(balance['moved'])})\n")
        for other in balance["instead"]:
            text.append(f"  ? If {_gain(other['moved'])} had moved, owed {_debt(other)}\n", "yellow")
    for closed in report.get("debts_closed", []):
        text.append(f"  {closed['how'].capitalize().replace('-', ' ')}: what was owed {_debt(closed)}\n")
    return text


def _debt(debt: Debt) -> str:
    amount, stakes = debt["amount"], debt["stakes"]
    sign = -1 if (stakes or amount) < 0 else 1
    size = _gain({"amount": sign * amount, "stakes": sign * stakes})
    return f"{'by' if sign < 0 else 'to'} box {debt['box']}: {size}"


def _gain(gain: Sum) -> str:
    amount, stakes = gain["amount"], gain["stakes"]
    return " and ".join([money(amount)] * bool(amount) + [f"{stakes:g} stakes"] * bool(stakes)) or "nothing"


def _hand(owner: str, hand: DealerReport, signs: dict[str, str]) -> Text:
    cards = Text(" ").join(_card(card, signs) for card in hand["cards"])
    cards.pad_right(max(0, 24 - len(cards)))
    return Text.assemble(f"  {owner:<8}", cards, f"{hand['total'] or '':>3}")


def _card(card: str, signs: dict[str, str]) -> Text:
    rank, suit = card[0].replace("T", "10"), card[1:]
    return Text(rank + signs.get(suit, suit), "red" if suit in ("H", "D") else "")

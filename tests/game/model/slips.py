"""What goes wrong between the felt and the game."""

from typing import NamedTuple

from tests.game.model.table import DECK, value

OF_CARDS = ("missed", "phantom", "misread", "unread", "paused")
OF_KEYS = ("forgotten", "late", "wrong", "doubled")
ALL = OF_CARDS + OF_KEYS
NUMBERED = ("missed", "phantom", "misread", "unread", "forgotten", "late")  # One numbered line corrects each.


class Slip(NamedTuple):
    kind: str
    at: int  # The index of the event that it spoils.
    instead: str | None  # The card or key that is not true.


def some_slips(round, chance, kinds=ALL):
    """One to three, each of another event, earliest first."""
    found, count = {}, chance.randint(1, 3)
    while len(found) < count:
        kind = chance.choice(kinds)
        if open_to_it := [at for at in range(len(round.events)) if at not in found and _can(kind, round, at)]:
            at = chance.choice(open_to_it)
            found[at] = Slip(kind, at, _instead(kind, round.events[at], chance))
    return [found[at] for at in sorted(found)]


def _can(kind, round, at):
    event = round.events[at]
    if kind in OF_CARDS:
        return event.is_card
    if kind == "late":
        return event.is_decision and any(after.is_card for after in round.events[at + 1 : at + 2])
    return event.is_decision or (kind == "forgotten" and event.line.startswith("insure"))


def _instead(kind, event, chance):
    if kind == "wrong":
        return chance.choice([key for key in ("stand", "double", "split") if key != event.line])
    if kind == "misread":
        return chance.choice([card for card in DECK if value(card) != value(event.line)])
    return chance.choice(DECK) if kind == "phantom" else None


def spoiled(round, slips):
    """For each event, what reaches the game at that moment: pairs of a line and the event behind it."""
    arriving = [[(event.line, event)] for event in round.events]
    for kind, at, instead in slips:
        event = round.events[at]
        lines = {
            "phantom": [instead, event.line],
            "misread": [instead],
            "unread": ["?"],
            "paused": ["table paused", event.line, "table open"],
            "wrong": [instead],
            "doubled": [event.line, event.line],
        }.get(kind, [])
        arriving[at][:1] = [(line, event) for line in lines]
        if kind == "late":
            arriving[at + 1].append((event.line, event))
    return arriving


def numbered_line(round, slip):
    """The correction of a slip, once all those before it are corrected."""
    event, number = round.events[slip.at], 1 + sum(event.is_card for event in round.events[: slip.at])
    if slip.kind in ("forgotten", "late"):
        if not event.is_decision:
            return f"did {event.line}"
        before = f" before {number}" if any(later.is_card for later in round.events[slip.at :]) else ""
        return f"did {event.line} {event.box}.{event.hand}{before}"
    if slip.kind == "phantom":
        return f"drop {number}"
    return f"{'insert' if slip.kind == 'missed' else 'fix'} {number} {event.line}"

"""A step of a round in words, as `static/pit/steps.js` has it, for a sheet that must open with no script."""

from collections.abc import Sequence

from assistant.pit.queries.line_parts import Part
from assistant.web.catalogs import Translator
from assistant.web.pages import money

_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_MARKS = {"played": "dispute.played", "no_cards": "dispute.no_cards"}


def face_in_words(t: Translator, face: str) -> str:
    index = t.messages.get(f"index.{face[0]}", face[0])
    return ("10" if index in ("T", "X") else index) + _SUITS.get(face[1:], "")


def step_in_words(
    t: Translator, currency: str, parts: Sequence[Part], to: str | None = None, card: int | None = None
) -> str:
    """`to` and `card` are the place and the number of the card that the step brought."""
    if to and all(part["kind"] != "destination" for part in parts):
        parts = [*parts, {"kind": "destination", "value": to}]
    return " ".join(_words(t, currency, part) for part in parts) + (f" #{card}" if card else "")


def _words(t: Translator, currency: str, part: Part) -> str:
    value = part["value"]
    match part["kind"]:
        case "verb":
            return t.messages.get(f"verb.{value}", value)
        case "reason":
            return t("review.sheet.reason", reason=value)
        case "card":
            return face_in_words(t, value)
        case "card_number":
            return t("card_number", card=value)
        case "doubted_card":
            return f"({t('card_number', card=value)})"
        case "amount":
            return money(value, currency, t.language)
        case "place":
            return f"· {_place(t, value)}"
        case "destination":
            return f"→ {_place(t, value)}"
        case "holder":
            return t("dispute.holds", place=_place(t, value))
        case "mark" if value == "next_hand":
            return t("dispute.and_hand")
        case "mark":
            return f"({t(_MARKS.get(value, f'ruling.{value}'))})"
        case "question":
            keys = f"ruling.doubt.{value}", f"dispute.asked.{value}", "dispute.asked.other"
            return t(next(key for key in keys if key in t.messages))
        case "stacks":
            word, _, count = value.partition(" ")
            return "· " + t(f"dispute.stacks.{word}", count=int(count or 0))
    return value  # Text. The other kinds are of balances, which a review does not have.


def _place(t: Translator, where: str) -> str:
    return t("dealer") if where == "D" else t("dispute.spare") if where == "spare" else t("box", box=where)

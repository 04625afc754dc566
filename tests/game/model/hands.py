"""Comparing the screen with the felt, and the edits of `static/lib/holds.js` that bring it nearer."""

from collections import Counter

from tests.game.model.table import DEALER, Box, Hand, value


def on_screen(view):
    """The view's boxes in the model's terms."""

    def hand(shown):
        return Hand([card["face"] for card in shown["cards"]], shown.get("doubled", False))

    return {
        box["box"]: Box(
            [hand(each) for each in box["hands"]],
            any(each["state"] == "surrendered" for each in box["hands"]),
            {bettor["bettor"] for bettor in box["bettors"] if bettor["insured"]},
        )
        for box in view["boxes"]
        if box["in_play"]
    } | {DEALER: Box([hand(view["dealer"])])}


def pictured(hands):
    return Box([Hand(hand["cards"], hand["doubled"]) for hand in hands], hands[0]["surrendered"])


def turn_on_screen(view):
    hands = ((box["box"], hand["hand"]) for box in view["boxes"] for hand in box["hands"] if hand["turn"])
    return next(hands, (DEALER, 1) if view["phase"] == "dealer" else None)


def by_value(face):
    """As the keypad gives it."""
    return face if not value(face) else "X*" if value(face) == 10 else face[0] + "*"


def may_be(shown, face):
    return shown in (face, by_value(face), face[0] + "*")


def next_edit(shown, true, in_order, suits):
    """The box after one more edit, or None if it is right. `suits`: a side bet turns on its first cards."""
    box = shown.copy()
    hands = box.hands
    if len(hands) > len(true.hands):
        second, *hits = hands.pop().cards
        hands[-1].cards[1:1] = [second]
        hands[-1].cards += hits
    elif len(hands) < len(true.hands) and len(hands[-1].cards) > 1:
        hands.append(Hand([hands[-1].cards.pop(1)]))
    elif len(hands) < len(true.hands):
        hands[-1].cards.append(by_value(true.hands[len(hands)].cards[0]))
    else:
        opening = 0 if not suits else 2 if len(hands) == 1 else 1
        in_order = in_order or len(hands) > 1  # A split hand's first card says whether aces were split.
        pairs = zip(hands, true.hands, strict=True)
        if not any(_edit_hand(hand, real, in_order, opening) for hand, real in pairs):
            box.surrendered = true.surrendered
    for hand in hands:
        hand.doubled = hand.doubled and len(hand.cards) in (2, 3)
    return None if box == shown else box


def _edit_hand(hand, true, in_order, opening):
    """Says whether there was anything to edit."""
    cards = hand.cards
    have, want = list(map(by_value, cards)), list(map(by_value, true.cards))
    if in_order:
        at = next((at for at, pair in enumerate(zip(have, want, strict=False)) if len(set(pair)) > 1), None)
        at = min(len(have), len(want)) if at is None else at
        extra = at if at < len(have) else None
        missing = want[at] if at < len(want) and have[:at] + have[at + 1 :] != want else None
    else:
        extra = next(map(have.index, Counter(have) - Counter(want)), None)
        missing = next(iter(Counter(want) - Counter(have)), None)
    if extra is not None:
        cards[extra : extra + 1] = [missing] if missing else []
    elif missing:
        cards.append(missing)
    elif wrong := [at for at, card in enumerate(cards[:opening]) if not may_be(card, true.cards[at])]:
        cards[wrong[0]] = true.cards[wrong[0]]
    elif hand.doubled != true.doubled:
        hand.doubled = true.doubled
    else:
        return False
    return True


def holds_line(number, box, was, turn=None):
    hands = [
        (" ".join(hand.cards) or "none") + "+" * hand.doubled + " ..." * (index == turn)
        for index, hand in enumerate(box.hands, 1)
    ]
    surrender = "" if box.surrendered == was.surrendered else " surrendered" if box.surrendered else " played"
    return f"holds {number or 'D'} {' | '.join(hands)}{surrender}"

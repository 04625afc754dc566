"""A trainee who knows the rules, and sees only what the browser is sent. It uses nothing of the game."""

from fractions import Fraction
from math import ceil, floor

HYPER = {"17": 4, "18": 5, "19": 5, "20": 4, "21": 10, "blackjack": 19, "bust": 2}


def total(cards):
    hard = sum(10 if card[0] in "TJQK" else 1 if card[0] == "A" else int(card[0]) for card in cards)
    return hard + 10 if hard <= 11 and any(card[0] == "A" for card in cards) else hard


def is_blackjack(cards):
    return len(cards) == 2 and total(cards) == 21


def value(stack):
    return sum(chip * count for chip, count in stack)


def side_multiple(bet, cards, dealer):
    (rank, suit), (other_rank, other_suit) = first = cards[:2]
    if bet == "perfect-pairs":
        same_colour = (suit in "HD") == (other_suit in "HD")
        return -1 if rank != other_rank else 25 if suit == other_suit else 12 if same_colour else 6
    if bet == "21+3":
        three = [*first, dealer[0]]
        ranks = {card[0] for card in three}
        straight = any(ranks == set("A23456789TJQKA"[low : low + 3]) for low in range(12))
        return 9 if straight or len(ranks) == 1 or len({card[1] for card in three}) == 1 else -1
    if bet == "lucky-ladies":
        if first == ["QH", "QH"]:
            return 1000 if is_blackjack(dealer) else 125
        return -1 if total(first) != 20 else 19 if first[0] == first[1] else 9 if suit == other_suit else 4
    result = "blackjack" if is_blackjack(dealer) else "bust" if total(dealer) > 21 else str(total(dealer))
    return HYPER[result] if bet == f"hyper-{result}" else -1


def main_multiple(hand, is_split, stakes, dealer, pays):
    """For a house whose blackjack takes everything, and whose surrender is late."""
    mine, theirs = total(hand["cards"]), total(dealer)
    if is_blackjack(hand["cards"]) and not is_split:
        return 0 if is_blackjack(dealer) else pays
    if mine > 21 or is_blackjack(dealer):
        return -stakes
    if hand["surrendered"]:
        return Fraction(-1, 2)
    return stakes if theirs > 21 or mine > theirs else 0 if mine == theirs else -stakes


def right_answer(shown, pays=Fraction(3, 2), chip=50, rounding="down"):
    kind, number, index, wager = shown["subject"]
    dealer = [card for card in shown["felt"]["dealer"]["cards"] if card]
    if number == 0:
        return "say", total(dealer)
    (box,) = (each for each in shown["felt"]["boxes"] if each["box"] == number)
    if kind == "total":
        return "say", total(box["hands"][index - 1]["cards"])
    stacks = {(each["wager"], each["hand"]): each["stacks"] for each in box["wagers"]}
    if kind == "cost":
        return "say", value(stacks["main", 1][0]) // 2
    stake, *doubled = map(value, stacks[wager, index])
    if wager == "main":
        hands = box["hands"]
        multiple = main_multiple(hands[index - 1], len(hands) > 1, 1 + len(doubled), dealer, pays)
    elif wager == "insurance":
        multiple = 2 if is_blackjack(dealer) else -1
    else:
        multiple = side_multiple(wager, box["hands"][0]["cards"], dealer)
    if multiple > 0:
        return "pay", chip * (floor if rounding == "down" else ceil)(Fraction(stake * multiple) / chip)
    return ("take", int(-stake * multiple)) if multiple else ("push", 0)

"""Every choice of the ruling editor, in both places. Amounts are worked out by hand from the cards."""

import pytest
from playwright.sync_api import expect

NEXT = "; bet 7 5; 2S"  # Opens the next round, which closes the one to rule on.
# Box 1 busts on 23, box 2 wins €20 with 19, and the dealer has 17.
ONE_BUST = "bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; 3C; stand; KS"
# The same, with box 2 still to decide on 19.
ONE_BUST_IN_PLAY = "bet 1 50; bet 2 20; JS JD 7D 4H 6S; 9H; 3C"
LOST = "bet 1 10; TS 9H 7D; stand; KC"  # 17 against 19.


def owes(box, amount):
    return f"Box {box} owes the house: €{amount}"


def owed(box, amount):
    return f"The house owes box {box}: €{amount}"


# The lines dealt, the touches, what is then owed, and the house's result.
FINISHED = {
    "a card is changed": (LOST + NEXT, ["Box 1 > 7 of diamonds", "It was really > 10"], [owed(1, 20)], -10),
    "a card is added": (LOST, ["Box 1 > hand 1", "Box 1: add a card > 2"], [owed(1, 10)], 0),
    "a card is added to a dealer who had stopped": (
        "bet 1 10; TS TC 8S; stand; 9C",  # The dealer had 10, 6 and 9, and is bust.
        ["Dealer > hand 1", "Dealer: add a card > 6"],
        [owed(1, 20)],
        -10,
    ),
    "a card is removed": (ONE_BUST, ["Box 2 > 3 of clubs", "Remove the card"], [owes(2, 40)], 70),
    "a stand was not keyed, so a card goes to the next box": (
        # Box 1 stood on 18, yet got box 2's 5. So 23 and 16 lost to 17, where 18 and 21 win.
        "bet 1 10; bet 2 20; TS TD 7D 8H 6S; 5C; stand; KS",
        ["Box 1 > 5 of clubs", "Give it to > Box 2"],
        [owed(1, 20) + " ?", owed(2, 40)],  # This house allows surrender, which would explain it too.
        -30,
    ),
    "a double was not keyed": (
        "bet 1 10; 6S 7D 5H; 9C; stand; KS" + NEXT,
        ["Box 1 > hand 1", "Doubled"],
        [owed(1, 10)],
        -20,
    ),
    "a split was not keyed": (
        # 8 8 and a ten bust. Split, 18 and 19 both beat 17.
        "bet 1 10; 8S 7D 8H; TC",
        ["Box 1 > hand 1", "Split", "Box 1.2: add a card > A", "Dealer: add a card > 10"],
        [owed(1, 30)],
        -20,
    ),
    "a split was keyed by mistake": (
        # 10 and 11 lost to 17. As one hand, 8 8 2 3 is 21.
        "bet 1 10; 8S 7D 8H; split; 2C; stand; 3C; stand; KS",
        ["Box 1 > hand 1", "Not split"],
        [owed(1, 30)],
        -10,
    ),
    "a surrender was not keyed": (LOST, ["Box 1 > hand 1", "Surrendered"], [owed(1, 5)], 5),
    "a suit decides a side bet": (
        # The mixed pair paid 6 to 1, and a queen with a king is no pair. The hand beats 19 either way.
        "bet 1 10; side 1 perfect-pairs 5; KS 9H KD; stand; KC",
        ["Box 1 > King of diamonds", "Queen", "Queen of hearts"],
        [owes(1, 35)],
        -5,
    ),
    "a side bet was never placed": (
        "bet 1 10; side 1 perfect-pairs 5; TS 9H 7D; stand; KC",
        ["Box 1 > hand 1", "Stakes and bets", "No Perfect Pairs"],
        [owed(1, 5)],
        10,
    ),
    "insurance was not keyed": (
        "bet 1 10; TS AH 9D; stand; KC" + NEXT,
        ["Box 1 > hand 1", "Stakes and bets", "Insured"],
        [owed(1, 10)],
        0,
    ),
    "insurance was keyed by mistake": (
        "bet 1 10; TS AH 9D; insure 1; stand; KC",
        ["Box 1 > hand 1", "Stakes and bets", "Not insured"],
        [owes(1, 10)],
        10,
    ),
    "nobody bet behind": (
        "bet 1 10; behind 1 15; TS 9H 7D; stand; KC",
        ["Box 1 > hand 1", "Stakes and bets", "No such bettor · Behind 1"],
        [owed(1, 15)],
        10,
    ),
    "a box was not in play": (
        ONE_BUST,
        ["Box 1 > hand 1", "Stakes and bets", "Not in play"],
        [owed(1, 50)],
        -20,
    ),
    "the round is void": (ONE_BUST + NEXT, ["Void"], [owed(1, 50), owes(2, 20)], 0),
    "the round is completed": (
        "bet 1 10; TS 6D TC; stand" + NEXT,
        ["Complete", "10", "5"],
        [owes(1, 10)],
        10,
    ),
    "a stand was not keyed before the cards were swept": (
        "bet 1 10; TS 7D TC; sweep",
        ["Box 1 > hand 1", "Stood", "Dealer: add a card > 10"],
        [owed(1, 10)],
        -10,
    ),
    "a refused double is let stand": (
        "bet 1 10; TS 7D 2H; double 1; 8C; stand; KS" + NEXT,
        ["Let box 1’s double stand"],
        [owed(1, 20) + " ?"],  # The refusal had put its payout in doubt, so that counts as held back.
        -20,
    ),
    "an unread card is named": (
        "bet 1 10; TS 9H ?; stand; KC" + NEXT,
        ["Box 1 > Unread card", "It was really > 10"],
        [owed(1, 10)],
        -10,
    ),
}

# The lines dealt, the touches, what is then owed, the rest of the round, and the house's result.
IN_PLAY = {
    "a bust is undone": (
        ONE_BUST_IN_PLAY,
        ["Box 1 > 9 of hearts", "It was really > 4"],
        [owed(1, 50)],
        "stand; KS",
        -70,
    ),
    "a stand was not keyed": (ONE_BUST_IN_PLAY, ["Box 2 > hand 1", "Stood"], [], "KS", 30),
    "a stand was keyed by mistake": (
        "bet 1 10; TS 7D 6H; stand",
        ["Box 1 > hand 1", "Its turn now"],
        [],
        "5C; KS",
        -10,
    ),
    "a double was not keyed": ("bet 1 10; 6S 7D 5H; 9C", ["Box 1 > hand 1", "Doubled"], [], "KS", -20),
    "a split was not keyed": (
        "bet 1 10; 8S 7D 8H; 3C",
        ["Box 1 > hand 1", "Split"],
        [],
        "9C; stand; TC; stand; KS",
        -20,
    ),
    "a surrender was not keyed": (
        "bet 1 10; bet 2 20; TS TD 9D 6H TH",
        ["Box 1 > hand 1", "Surrendered"],
        [],
        "stand; KS",
        -15,
    ),
    "insurance was not keyed": (
        "bet 1 10; TS AH 9D",
        ["Box 1 > hand 1", "Stakes and bets", "Insured"],
        [],
        "stand; KC",
        0,
    ),
    "even money was not keyed": (
        "bet 1 10; bet 2 20; AS TD AH KD 9C",
        ["Box 1 > hand 1", "Stakes and bets", "Even money"],
        [],
        "stand; KC",
        10,
    ),
    "a bettor behind did not follow a double": (
        "bet 1 10; behind 1 15; 6S 7D 5H; double",
        ["Box 1 > hand 1", "Stakes and bets", "Did not follow · Behind 1"],
        [],
        "9C; KS",
        -35,
    ),
    "a refused double is let stand": (
        "bet 1 10; TS 7D 2H; double 1",
        ["Let box 1’s double stand"],
        [],
        "8C; KS",
        -20,
    ),
    "the round is completed": (ONE_BUST_IN_PLAY, ["Complete", "10"], [], "sweep", 30),
    "the round is void": (ONE_BUST_IN_PLAY, ["Void"], [owed(1, 50)], "sweep", 0),
}


def rule(supervisor, lines, touches, debts):
    supervisor.deal(lines)
    supervisor.open()
    supervisor.touch(*touches)
    expect(supervisor.effect.locator("b")).to_have_text(debts)
    assert supervisor.rulings() == []
    supervisor.record()
    expect(supervisor.debts).to_have_text(debts)


@pytest.mark.parametrize(("lines", "touches", "debts", "house"), FINISHED.values(), ids=FINISHED)
def test_in_a_finished_round(supervisor, lines, touches, debts, house):
    rule(supervisor, lines, touches, debts)
    assert supervisor.house_result() == house


@pytest.mark.parametrize(("lines", "touches", "debts", "rest", "house"), IN_PLAY.values(), ids=IN_PLAY)
def test_in_a_round_in_play(supervisor, lines, touches, debts, rest, house):
    rule(supervisor, lines, touches, debts)
    supervisor.happens(rest)
    assert supervisor.house_result() == house


@pytest.mark.parametrize(
    ("wager", "digits", "debt", "house"),
    [
        ("Stake", "35", owes(1, 25), 35),
        ("Bet behind", "15", owes(1, 15), 25),
        ("Perfect Pairs", "5", owes(1, 5), 15),
    ],
)
def test_an_amount_is_put_right(supervisor, wager, digits, debt, house):
    supervisor.deal(LOST + NEXT)
    supervisor.open()
    supervisor.touch("Box 1 > hand 1", "Stakes and bets", wager)
    supervisor.key_amount(digits)
    expect(supervisor.effect).to_contain_text(debt)
    supervisor.record()
    expect(supervisor.debts).to_have_text([debt])
    assert supervisor.house_result() == house


def test_a_box_that_was_never_keyed_is_given_its_cards_and_then_its_stake(supervisor):
    supervisor.deal(LOST)
    supervisor.open()
    supervisor.touch("Another box played", "Box 4", "Box 4: add a card > A", "Box 4: add a card > 9")
    supervisor.record()
    expect(supervisor.debts).to_have_text(["The house owes box 4: 1 × its stake"])
    supervisor.rule_again()
    supervisor.touch("Box 4 > hand 1", "Stakes and bets", "Stake")
    supervisor.key_amount("25")
    supervisor.record()
    expect(supervisor.debts).to_have_text([owed(4, 25)])
    assert supervisor.house_result() == -15

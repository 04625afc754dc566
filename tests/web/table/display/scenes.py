"""Rounds, and a reader, that several tests start from."""

TWO_BOXES = ("bet 1 10", "bet 2 20")

# Box 1 has a blackjack, 3 doubles and wins, 4 pushes, 6 loses. The dealer stands on 18.
SETTLED = (
    *("bet 1 7.50", "behind 1 25", "bet 3 25", "bet 4 10", "play 6"),
    "AS 6H 9C TD 8S KH 5D 9D 7C",
    *("double 3", "9S", "stand 4", "stand 6", "QC"),
)


class Silent:
    """A reader that reports only what the test gives to `emit`."""

    def start(self, emit):
        self.emit = emit

    def stop(self):
        pass


def crowded():
    """Seven boxes of four hands each, some of five cards, up to the dealer's last card. It needs 8 decks."""
    suits = "SHDC"
    lines = [f"bet {box} {box * 15}" for box in range(1, 8)]
    lines += [*(f"8{suits[box % 4]}" for box in range(7)), "7D", *(f"8{suits[box % 4]}" for box in range(7))]
    for box in range(1, 8):
        lines += ["split", f"8{suits[box % 4]}", "split", f"8{suits[box % 4]}", "split"]
        lines += ["3S", "double", "KH", "2D 2C AH 4S", "stand", "6C", "stand", "5H QD"]
    return lines

"""How a dealer deals, and what goes on around the deal. Every habit is off unless it is asked for."""

from dataclasses import dataclass
from random import Random

from assistant.readers.table_camera.layout import Point
from calibration.footage.table_scene import Colour

SLEEVES = ((228, 230, 232), (34, 30, 30), (40, 30, 110), (205, 180, 160))
SKINS = ((135, 165, 215), (105, 140, 195), (62, 88, 134), (160, 185, 232))
_GLOVES = ((236, 238, 238), (30, 28, 28), (200, 130, 70))
HANDS = (*SKINS, (38, 52, 82), (200, 214, 244), *_GLOVES)


@dataclass(frozen=True)
class Manner:
    fps: float = 25.0
    pace: float = 1.0  # Seconds that a card takes, from one to the next.
    sleeve: Colour = SLEEVES[0]
    skin: Colour = SKINS[0]
    cascade: Point = (-13.0, 30.0)  # From a card to the next: to the dealer's left, and towards the dealer.
    sloppiness: float = 1.0
    hesitations: float = 0.0  # The chances, for each card, of a pause on the way and of a nudge to its hand.
    nudges: float = 0.0
    fidgets: float = 0.0  # The share of the time in which some player has a hand on the chips.
    light: float = 1.0
    drift: float = 0.0
    light_steps: float = 0.0  # Sudden changes of exposure and colour, a minute.
    shadows: float = 0.0  # The shares of the time in which a head casts a hard shadow,
    dealer_rests: float = 0.0  # the dealer's other hand lies on or against the dealer's cards,
    players_rest: float = 0.0  # and a player's hand lies on or against that player's.
    hurried: bool = False  # One hand draws while the other deals, and never leaves the felt.
    both_down: bool = False  # The upcard is laid face down, and turned once the hole card is there.
    tucks: bool = False  # The hole card is slid under the upcard.
    askew: float = 0.0  # Degrees by which a face-down card may lie off the straight.
    respreads: float = (
        0.0  # The chance that the dealer's cards are gathered and spread again as one is shown.
    )
    one_sweep: bool = False  # One movement gathers every hand.
    pays: bool = False  # Winnings are put down against the cards.
    least_view: float = 0.0  # Seconds for which a card shows, still, before it is covered or cleared.

    @staticmethod
    def random(random: Random) -> "Manner":
        def sometimes(chance: float, least: float, most: float) -> float:
            return random.uniform(least, most) if random.random() < chance else 0.0

        hurried, both_down = random.random() < 0.35, random.random() < 0.4
        return Manner(
            fps=random.choice([5, 6, 8, 10, 12, 12, 15, 15, 15, 25, 30]),
            pace=random.uniform(0.55, 0.85) if hurried else random.uniform(0.65, 1.1),
            sleeve=random.choice(SLEEVES),
            skin=random.choice(HANDS),
            cascade=(random.choice([-1, -1, 1]) * random.uniform(6, 18), random.uniform(25, 34)),
            sloppiness=random.uniform(0.5, 1.5),
            hesitations=random.uniform(0, 0.1),
            nudges=random.uniform(0, 0.1),
            fidgets=random.choice([0, 0.3]),
            light=random.uniform(0.6, 1.05),
            drift=random.uniform(0, 0.15),
            light_steps=sometimes(0.4, 1, 6),
            shadows=sometimes(0.35, 0.2, 0.6),
            dealer_rests=sometimes(0.5, 0.3, 0.9),
            players_rest=sometimes(0.35, 0.2, 0.7),
            hurried=hurried,
            both_down=both_down,
            tucks=both_down or random.random() < 0.3,
            askew=sometimes(0.4, 20, 90),
            respreads=sometimes(0.4, 0.3, 1),
            one_sweep=random.random() < 0.5,
            pays=random.random() < 0.5,
            least_view=0.4,
        )

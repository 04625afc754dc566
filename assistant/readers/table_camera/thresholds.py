"""Every number by which the table camera decides. Lengths are in card lengths, and areas in cards."""

# Seconds
REST = 0.06  # A place is read once it has been still this long.
COVERED = 0.3  # The same, unless it may hold a new card.
FOLLOW_AGAIN = 0.06  # A quicker camera has frames passed over, unless a new card awaits its second look.
FOLLOW_FOOTAGE = 0.12  # The same in a file, where nobody waits for a card to show.
STEP = 0.17  # Frames of a file are left out, so long as the rest are no further apart.
STEP_WITH_SPOTS = 0.102  # A hand at a stack is quicker than a card.
LOOK_AGAIN = 0.13  # Between looks at a card that is not yet settled.
STALE = (
    2.5  # Anything that may be a card is read again after this long, changed or not; a known one, twice it.
)
LIFTED = 0.1  # Felt must show in a card's place this long, since a dark sleeve can pass for it in one frame.
FORGET_TENTATIVE = 1.0
BLANK = 0.3  # A shape alone is weaker evidence than an index, so it must last longer.
BECOMES_FELT = (
    8.0  # What looks as it did at the start after this long, and is no paper, is part of the table.
)
REPEAT_REPORT = 0.5  # So that a report that is lost is soon made good.
FRESH = 1.0  # What came this lately may be yet to be read.
SWEPT = 3.0  # Footage of a table that has held no card for this long may be passed over.

# Pixels
LEGIBLE = 7.5  # A smaller rank can be misread alike at every look, so it gives no clear view.

# Levels of 255, in any colour
MOTION = 20
CHANGE = 28

# Matching an index with a track: each of these alone costs the whole allowance
CORNER_APART = 0.7  # In heights of a rank.
SAME_CORNER = 0.25  # The same; but one that is this near costs nothing.
CENTRE_APART = 0.17
OTHER_FACE = 0.45  # The cost of a sure face that is not the track's.
MOST_TWIST = 32  # Degrees.
TWIN = 1.4  # An equal card this near a track that is not in view may be that card, moved.
TOO_LONG = 1.16

# Looks
ZOOMS = (1.0, 0.85, 1.18)  # Successive looks take these in turn, so that they do not repeat one error.
EAGER_LOOKS = 12  # After these, a card that is still not settled waits like the rest.
MISSES = 3

# Shares of a card's place
DISTURBED = 0.12  # It has become bare.
VACATED = 0.28
MOSTLY_BARE = 0.45  # No card lies there.
EDGE = 0.1  # A card whose index is covered is seen by an edge of this size.
NEW_PAPER = 0.12  # One corner alone is a card only if it accounts for this much that no other card does.

# Widths
PLAIN = 0.6  # Of the root of its area: no card has a square so large with no print in it.
NOTICEABLE = 0.65, 0.35  # Squares that fit on a card and on a chip.
SOLID = 0.6  # The share of such a square that a thing fills, and a line of text does not.

# Areas
SMALLEST_READ = 0.03
SCRAP = 0.2  # Less paper than this is seldom a card. It is read only once it has changed and rested.
ARM = 1.3  # Or half of this, at the felt's rim.
FINGERS = 0.05
STRAY_PAPER = 0.13  # Beside a card. Three times this, anywhere in the area.

# From one card's centre to another's
SQUARELY = 0.2
ECHO = 0.27
ON_TOP = 0.5
OVERLAP = 0.7  # A later card this near may hide the index.
BESIDE = 0.9

# Betting spots. Lengths are in a chip's radius.
BESIDE_THE_SPOT = 2.5  # A stack this far outside the spot is still its box's.
KEPT_CLEAR = 1.0  # A hand this near the spot may hide a stack.
HAND_AT_A_STACK = 1.3, 3.2  # A quick hand may never be caught right over it.
UNDER_A_HAND = 4.0  # From a stake to the tips of the fingers that rest over it.
SAME_STACK = 0.45
A_STACK = 0.7  # How likely the finder must think it.
STILL_A_STACK = 0.25  # The same, where one lay already, or where something hides the spot.
LEAST_HAND = 3  # In the finder's cells.
UNSHADED = 0.78  # Of the felt's brightness.
PRINT = 0.15  # The same, by which print differs from it.
STACKS_REST = 0.12  # Seconds for which stacks must show alike.
UNEXPLAINED = 1.0  # The same, if no hand was seen to change them.
HAND_RESTS = 0.4  # Seconds after which a still hand is at rest, and what shows beside it counts.
SPOT_STALE = 1.0  # Seconds between looks at a spot where nothing moves.
CHIP_RINGS = 0, 0.42, 0.68, 0.9
OTHER_CHIP = 0.17  # The log of the ratio of two tops' levels, in any colour.
SAME_LIGHT = 0.08  # The same, of two lights.
EVEN_LIGHT = 1.2  # The ratio of the lightest felt round a stack to the darkest.

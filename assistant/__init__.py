"""dealer-assistant reads the cards at a blackjack table and shows the croupier what to pay.

The names in `__all__` keep working from one release to the next. Everything else in the package is private.
"""

from assistant.api import read, replay
from assistant.errors import BadInput

__all__ = ["BadInput", "read", "replay"]

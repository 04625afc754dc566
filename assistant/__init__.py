"""dealer-assistant reads the cards at a blackjack table and shows the croupier what to pay.

The names in `__all__` keep working from one release to the next. Everything else in the package is private.
"""

import os

from assistant.api import read, replay
from assistant.errors import BadInput

__all__ = ["BadInput", "read", "replay"]

# onnxruntime queues telemetry in the home folder unless this is set when it is imported. Set here, it comes
# before any import of onnxruntime in the package, and child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

"""What the commands that run until they are stopped have in common."""

import logging
import signal
import threading

from assistant.redaction import RedactingFormatter


def start_logging(*, quiet: bool = False) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("assistant").setLevel(logging.WARNING if quiet else logging.INFO)


def stop_request() -> threading.Event:
    """Set by Ctrl-C or SIGTERM, so that the command can finish its work and leave with status 0."""
    requested = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: requested.set())
    return requested


def wait_for(event: threading.Event) -> None:
    while not event.wait(0.5):  # Windows delivers no signal during an endless wait.
        pass

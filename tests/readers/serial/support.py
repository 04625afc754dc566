import queue
import time
from contextlib import contextmanager

from assistant.cards import Card
from assistant.readers.serial.decoders import decoder_for
from assistant.readers.serial.encoders import SAMPLE_CODES, SAMPLE_PATTERN, Encoder
from assistant.readers.serial.messages import Read, Reply, Status
from assistant.readers.serial.settings import Dialect
from assistant.readers.serial.shoe import SerialShoe
from assistant.readers.sightings import Health

PATIENCE = 20


def dialect(protocol, **changes):
    pattern = SAMPLE_PATTERN if protocol == "pattern" else None
    return Dialect(**{"protocol": protocol, "pattern": pattern, "repeat_window": 0, **changes})


def decoder(protocol, codes=SAMPLE_CODES, **changes):
    return decoder_for(dialect(protocol, **changes), codes)


def encoder(protocol):
    return Encoder(dialect(protocol), SAMPLE_CODES)


def words(messages):
    """Cards as text, `?` if unread, and other messages as they are."""
    return [
        str(message.card or "?") if isinstance(message, Read) else message
        for message in messages
        if not isinstance(message, Status | Reply)
    ]


def hear(protocol, data, **changes):
    """Feeds a byte at a time."""
    reader = decoder(protocol, **changes)
    return words(message for byte in data for message in reader.feed(bytes([byte]), 0))


def cards(text):
    return [Card.parse(word) for word in text.split()]


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result


class Watch:
    def __init__(self, shoe):
        self.shoe = shoe
        self.queue = queue.SimpleQueue()

    def next(self, kind):
        while not isinstance(sighting := self.queue.get(timeout=PATIENCE), kind):
            pass
        return sighting

    def health(self, state):
        while (health := self.next(Health)).state != state:
            pass
        return health


@contextmanager
def watching(settings, folder):
    watch = Watch(SerialShoe(settings, folder))
    watch.shoe.start(watch.queue.put)
    try:
        yield watch
    finally:
        watch.shoe.stop()

"""100,000 cards through a pty, with noise and 100 disconnects, shared among the six protocols.

The device sends a batch, and waits for a marker card before the next, so that each loss can be matched
with its own flag. A batch is clean, has noise between two messages, has one damaged message, or follows a
disconnect that cut a message short and swallowed two more.
"""

import gc
import random
import resource
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from assistant.cards import DECK
from assistant.readers.serial import flood
from assistant.readers.serial.settings import PROTOCOLS
from assistant.readers.serial.simulator import Simulator
from assistant.readers.sightings import Gap, Health, Passed
from tests.readers.serial.support import encoder, watching

CARDS, DISCONNECTS, BATCH = 100_000, 100, 20
MARKER, *FACES = DECK
NOISE = bytes([0, 1, 4, *range(0x80, 0x100)])


def damaged(message, protocol, chance):
    """One byte hit or dropped, in each copy where the protocol sends three."""
    copies = 3 if protocol == "angel-eye" else 1
    one = message[: len(message) // copies]
    index = chance.randrange(len(one) - 1)  # Without its last byte, a message would damage the next too.
    return (one[:index] + bytes(chance.choices(NOISE, k=chance.randrange(2))) + one[index + 1 :]) * copies


def receive(watch):
    """The faces and the number of flags up to the marker."""
    faces, flags = [], 0
    while True:
        sighting = watch.next(Passed | Gap)
        if isinstance(sighting, Gap) or sighting.card is None:
            flags += 1
        elif sighting.card == MARKER:
            return faces, flags
        else:
            faces.append(sighting.card)


def disconnect(device, watch, encode, totals):
    device.write(encode(FACES[0])[:1])
    device.unplug()
    began = time.monotonic()
    while watch.next(Health).state != "down":
        pass
    totals["slowest notice"] = max(totals["slowest notice"], time.monotonic() - began)
    device.write(encode(FACES[1]) + encode(FACES[2]))
    device.plug()
    assert device.wait_for_host()


def run_batch(device, watch, encode, kind, chance, totals):
    if kind == "disconnect":
        disconnect(device, watch, encode, totals)
    faces = chance.choices(FACES, k=BATCH - 1)
    messages = [encode(card) for card in [*faces, MARKER]]
    spot = chance.randrange(1, BATCH - 2)
    if kind == "noise":
        messages[spot] = bytes(chance.choices(NOISE, k=chance.randint(1, 40))) + messages[spot]
    if kind == "damage":
        messages[spot] = damaged(messages[spot], device.settings.protocol, chance)
    device.write(b"".join(messages))
    heard, flags = receive(watch)
    lost_one = kind == "damage" and heard == faces[:spot] + faces[spot + 1 :]
    totals.update({"cards": BATCH, kind: 1})
    totals["wrong batches"] += heard != faces and not lost_one
    totals["losses"] += lost_one or kind == "disconnect"
    totals["unflagged losses"] += (lost_one or kind == "disconnect") and not flags
    totals["flags in clean batches"] += kind == "clean" and flags


def main():
    chance, totals, memory = random.Random(1), Counter(), []
    batches = CARDS // BATCH
    kinds = chance.choices(["clean", "noise", "damage"], [6, 2, 2], k=batches)
    kinds[1 :: batches // DISCONNECTS] = ["disconnect"] * DISCONNECTS
    for index, protocol in enumerate(PROTOCOLS):
        share = kinds[index * batches // len(PROTOCOLS) : (index + 1) * batches // len(PROTOCOLS)]
        with Simulator(protocol) as device, watching(device.settings, Path(tempfile.gettempdir())) as watch:
            assert device.wait_for_host()
            encode, blocks = encoder(protocol).encode, []
            for number, kind in enumerate(share):
                run_batch(device, watch, encode, kind, chance, totals)
                if number in (len(share) // 5, len(share) - 1):
                    gc.collect()
                    blocks.append(sys.getallocatedblocks())
        memory.append(blocks[1] - blocks[0])
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{protocol}: {memory[-1]:+} heap blocks after its first fifth; peak memory {peak:.1f} MB")
    print(", ".join(f"{name}: {value:g}" for name, value in totals.items()))
    faults = totals["wrong batches"] + totals["unflagged losses"] + totals["flags in clean batches"]
    sys.exit(bool(faults or max(memory) > 1000 or totals["slowest notice"] > 2))


if __name__ == "__main__":
    flood.BURST = float("inf")  # This deals far quicker than any shoe may.
    main()

"""Fuzzes a decoder, with atheris: `python -m tests.readers.serial.fuzz lines -max_total_time=15`."""

import sys


def check(protocol, data):
    """No exception, no dependence on cuts, and the next card is still found."""
    from assistant.cards import DECK
    from tests.readers.serial.support import decoder, encoder, words

    whole = decoder(protocol).feed(data, 0)
    reader, step = decoder(protocol), len(data) % 5 + 1
    pieces = [data[start : start + step] for start in range(0, len(data), step)]
    assert [message for piece in pieces for message in reader.feed(piece, 0)] == whole
    device = encoder(protocol)
    after = b"\xff" + device.encode(DECK[0]) + device.encode(DECK[1])
    expected = ["2S"] if protocol == "angel-eye" else ["AS", "2S"]  # The input may have held that very frame.
    assert words(reader.feed(after, 0))[-len(expected) :] == expected


if __name__ == "__main__":
    import atheris

    with atheris.instrument_imports(include=["assistant"]):
        import tests.readers.serial.support  # noqa: F401

    name = sys.argv.pop(1)
    atheris.Setup(sys.argv, lambda data: check(name, data))
    atheris.Fuzz()

import pickle
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.cards import DECK
from assistant.readers.serial.messages import Loss
from assistant.readers.serial.settings import PROTOCOLS
from tests.readers.serial.support import decoder, encoder, words

pytestmark = pytest.mark.parametrize("protocol", PROTOCOLS)
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)

SIGNS = [*(bytes([byte]) for byte in b"\r\n\x02\x03\x05*<>[]?"), b"<Card:", b"*0D", b"Card UID:", b"x" * 300]
noise = st.lists(st.binary(max_size=20) | st.sampled_from(SIGNS), max_size=8).map(b"".join)
faces = st.sampled_from(DECK)


@quick
@given(pieces=st.lists(noise | faces, max_size=10), cuts=st.lists(st.integers(0, 400), max_size=20))
def test_messages_do_not_depend_on_how_the_bytes_are_cut_up(protocol, pieces, cuts):
    device = encoder(protocol)
    data = b"".join(piece if isinstance(piece, bytes) else device.encode(piece) for piece in pieces)
    whole = decoder(protocol).feed(data, 0)
    for edges in ([0, *sorted(cuts), None], range(len(data) + 1)):
        reader = decoder(protocol)
        assert [message for a, b in pairwise(edges) for message in reader.feed(data[a:b], 0)] == whole


@quick
@given(noise=noise, card=faces)
def test_the_next_message_is_found_after_any_noise(protocol, noise, card):
    if protocol in ("lines", "codes"):
        noise += b"\xff"  # These have no start mark: text glued to a message is part of that message.
    heard = words(decoder(protocol).feed(noise + encoder(protocol).encode(card), 0))
    assert heard[-1] == str(card)


@quick
@given(dealt=st.lists(faces, max_size=60))
def test_every_card_comes_once_and_in_order(protocol, dealt):
    data = b"".join(map(encoder(protocol).encode, dealt))
    assert words(decoder(protocol).feed(data, 0)) == list(map(str, dealt))


@pytest.mark.parametrize("damage", [b"", b"\xff", b"\x00", b"~", b"\n"])
def test_no_card_is_lost_silently_to_one_bad_byte(protocol, damage):
    for card in DECK[1:-1:5]:
        device = encoder(protocol)
        first, middle, last = map(device.encode, (DECK[0], card, DECK[-1]))
        for index in range(len(middle)):
            data = first + middle[:index] + damage + middle[index + 1 :] + last
            heard = words(decoder(protocol).feed(data, 0))
            flagged = any(word == "?" or isinstance(word, Loss) for word in heard)
            assert flagged or heard == ["AS", str(card), "KC"], data


@pytest.mark.parametrize(
    "data", [b"A" * 50_000, b"\x051D" + b"\x81" * 50_000, random.Random(1).randbytes(50_000)], ids=len
)
def test_the_buffer_is_bounded(protocol, data):
    reader = decoder(protocol)
    before = _size(reader)
    reader.feed(data, 0)
    assert _size(reader) < before + 600


def _size(reader):
    return len(pickle.dumps(reader))

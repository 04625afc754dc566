import pytest

from assistant.cards import DECK
from assistant.readers.serial.guess import BAUD_RATES, Guesser, Suggestion
from assistant.readers.serial.port import Received
from assistant.readers.serial.wires import as_heard
from tests.readers.serial.support import encoder


@pytest.mark.parametrize("baud", BAUD_RATES)
@pytest.mark.parametrize("protocol", ["lines", "beetek", "beetek-short", "angel-eye", "codes", "pattern"])
def test_protocol_and_baud_rate_are_found_from_a_few_cards(protocol, baud):
    guesser, device = Guesser(BAUD_RATES), encoder(protocol)
    for second, card in enumerate(DECK[::3]):
        data = as_heard(device.encode(card), baud, guesser.baud)
        if found := guesser.hear(Received(second, data)) or guesser.hear(Received(second + 0.5, b"")):
            break
    assert found == Suggestion(protocol, baud)

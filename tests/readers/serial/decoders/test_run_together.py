from assistant.cards import Card
from assistant.readers.serial.decoders import decoder_for
from assistant.readers.serial.messages import Loss, Read
from assistant.readers.serial.settings import SerialSettings

CARDS = {"400104": Card.parse("4C"), "400203": Card.parse("3D")}


def heard(data):
    return decoder_for(SerialSettings(port="/dev/ttyUSB0", protocol="codes"), CARDS).feed(data, 0.0)


def test_two_barcodes_with_no_terminator_between_are_a_loss_and_not_one_unread_card():
    assert [type(message) for message in heard(b"400104400203\r")] == [Loss]


def test_one_unknown_barcode_is_still_one_unread_card():
    assert heard(b"400104999999\r") == [Read(None, "400104999999")]

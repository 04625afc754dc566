import json

import pytest

from assistant.readers.serial.settings import PROTOCOLS
from tests.readers.serial.fuzz import check
from tests.readers.serial.test_capture import CAPTURES


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_inputs_with_which_the_fuzzer_reached_new_code_do_no_harm(protocol):
    for data in json.loads((CAPTURES / "fuzz-corpus.json").read_text())[protocol]:
        check(protocol, bytes.fromhex(data))

import pytest

from assistant.errors import BadInput
from assistant.textfiles import decode, is_text

WESTERN = [
    "",
    "é",
    "5€",
    "£5",
    "…",
    "dealer Zoé\nbet 1 5\xa0€\n",
    'name = "Cœur « ½ »"\n',
    "Niccolò, perché?",
]
OTHERS = ["A♠", "dealer 10♥\nbet 1 10\n", "dealer Иван\nbet 1 10\n", "张伟", "Łukasz 😀"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_short_texts_keep_their_accents_and_signs(encoding):
    texts = WESTERN + OTHERS if encoding in UNICODE else WESTERN
    assert [decode(text.replace("\n", "\r\n").encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_in_a_long_file_is_kept(encoding):
    text = "card 7H\n" * 3001 + "dealer Zoé\n" + "card 7H\n" * 5000
    assert decode(text.encode(encoding)) == text


def test_a_comment_that_names_an_encoding_is_only_text():
    assert decode("# coding: cp1252\nZoé".encode()) == "# coding: cp1252\nZoé"


@pytest.mark.parametrize(
    "data", [b"\0\0\0 ftypisom", b"bet 1 10\nAS\0", b"\x81\x8d", "bet".encode("utf-16")[:-1]]
)
def test_other_bytes_are_not_text(tmp_path, data):
    (path := tmp_path / "file").write_bytes(data)
    assert not is_text(path)
    with pytest.raises(BadInput, match="not a text file"):
        decode(data)


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("shift", range(4))
def test_a_long_file_is_text_wherever_its_sample_ends(tmp_path, encoding, shift):
    (path := tmp_path / "night").write_text("#" * shift + "🐍" * 3000, encoding)
    assert is_text(path)

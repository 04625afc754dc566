import os

import pytest

from assistant.atomic import write_atomically


def test_the_content_is_flushed_before_it_takes_the_name_and_the_folder_after(tmp_path, monkeypatch):
    (path := tmp_path / "codes.csv").write_bytes(b"old")
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append((os.fstat(file).st_ino, path.read_bytes())))
    write_atomically(path, b"new")
    assert flushed == [(path.stat().st_ino, b"old"), (tmp_path.stat().st_ino, b"new")]


def test_a_failed_write_leaves_no_draft(tmp_path):
    (path := tmp_path / "codes.csv").mkdir()
    with pytest.raises(IsADirectoryError):
        write_atomically(path, b"new")
    assert list(tmp_path.iterdir()) == [path]

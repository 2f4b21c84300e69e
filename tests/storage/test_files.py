import os
import struct
from pathlib import Path

import cv2
import numpy as np
import pytest

from pi.storage.files import StorageError, decode_picture, find_file, read_bytes, stated_pixels, write_bytes
from pi.storage.settings import Settings, SettingsFile


def test_a_pipe_and_a_link_are_written_through_and_not_replaced(tmp_path):
    pipe, link, linked = (tmp_path / name for name in ("pipe", "link", "linked"))
    os.mkfifo(pipe)
    link.symlink_to(linked)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as other_end:
        write_bytes(pipe, b"kit")
        assert other_end.read() == b"kit"
    write_bytes(link, b"photo")
    assert (pipe.is_fifo(), link.is_symlink(), linked.read_bytes()) == (True, True, b"photo")


@pytest.mark.parametrize("name", ["", "missing/kit.pdf", "x" * 300])
def test_a_name_that_cannot_be_written_is_explained(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StorageError, match="cannot be written"):
        write_bytes(Path(name), b"kit")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("text", ['{"format": 1, "volume": 11}', '{"format": 2, "volume": 0.1}', "{", ""])
def test_settings_are_kept_and_a_file_that_cannot_be_read_is_set_aside(tmp_path, text):
    file = tmp_path / "settings.json"
    SettingsFile(file).change({"volume": 0.25})
    assert SettingsFile(file).current.volume == 0.25
    file.write_text(text)
    assert SettingsFile(file).current == Settings()
    assert (tmp_path / "settings.json.damaged-1").read_text() == text


def test_damaged_settings_on_a_read_only_card_do_not_stop_the_start(tmp_path, monkeypatch, caplog):
    def read_only(*_):
        raise OSError(30, "Read-only file system")

    (tmp_path / "settings.json").write_text("{")
    monkeypatch.setattr(Path, "rename", read_only)
    assert SettingsFile(tmp_path / "settings.json").current == Settings()
    assert "read-only" in caplog.text


@pytest.mark.parametrize(
    ("suffix", "options"), [(".jpg", []), (".jpg", [cv2.IMWRITE_JPEG_PROGRESSIVE, 1]), (".png", [])]
)
def test_a_picture_is_measured_and_is_refused_wherever_it_is_cut_off(suffix, options):
    noise = np.random.default_rng(0).integers(0, 256, (60, 80, 3), np.uint8)
    data = cv2.imencode(suffix, noise, options)[1].tobytes()
    assert stated_pixels(data) == 60 * 80
    assert (
        decode_picture(data + b"\0\0\0\x18ftypmp42\xff\xda a motion photo's video", "photo").shape
        == noise.shape
    )
    for length in (100, len(data) // 2, len(data) - 100):
        with pytest.raises(StorageError, match="photo: the picture is cut off"):
            decode_picture(data[:length], "photo")


def test_only_a_jpeg_or_png_has_a_stated_size():
    bitmap = cv2.imencode(".bmp", np.zeros((4, 4, 3), np.uint8))[1].tobytes()
    assert [stated_pixels(data) for data in (bitmap, b"", b"hello")] == [None] * 3


def test_a_vast_picture_is_refused_by_its_header():
    data = bytearray(cv2.imencode(".jpg", np.zeros((8, 8, 3), np.uint8))[1])
    struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, 24_000, 24_000)
    with pytest.raises(StorageError, match=r"24000 × 24000 pixels, and a picture has at most 64 million"):
        decode_picture(bytes(data), "frame")


def test_a_vast_file_is_refused_unread(tmp_path):
    with (tmp_path / "recording.json").open("wb") as sparse:
        sparse.truncate(2 << 30)
    with pytest.raises(StorageError, match="at most 64 MB"):
        read_bytes(tmp_path / "recording.json")


def test_a_file_is_found_in_any_case_and_the_exact_name_wins(tmp_path):
    (tmp_path / "Photos").mkdir()
    for name in ("bare.JPG", "ready.JPG", "ready.jpg"):
        (tmp_path / "Photos" / name).write_text(name)
    assert find_file(tmp_path, "photos\\bare.jpg").read_text() == "bare.JPG"
    assert find_file(tmp_path, "Photos/ready.jpg").read_text() == "ready.jpg"
    assert find_file(tmp_path, "photos/gone.jpg") == tmp_path / "photos/gone.jpg"


@pytest.mark.parametrize(("typed", "language"), [("DE ", "de"), ("klingon", "en")])
def test_a_language_is_known_in_any_case_and_an_unknown_one_is_named(tmp_path, caplog, typed, language):
    (tmp_path / "settings.json").write_text(f'{{"format": 1, "language": "{typed}"}}')
    assert SettingsFile(tmp_path / "settings.json").current.language == language
    assert ("klingon" in caplog.text) == (language == "en")

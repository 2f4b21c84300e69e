import codecs
import io
import json
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from pi.games.heist.library import BoardLibrary
from pi.words import RefusalError
from tests.games.heist.teaching.parent import LINES, taught


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def edited(files, **changes):
    return files | {"board.json": json.dumps(json.loads(files["board.json"]) | changes)}


@pytest.fixture
def kept(library):
    return library.save("Ours", taught(), LINES)


@pytest.fixture
def files(library, kept):
    with zipfile.ZipFile(io.BytesIO(library.export(kept)[1])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_board_survives_export_and_import_and_a_clash_of_names_loses_nothing(library, kept):
    copy = library.restore(library.export(kept)[1])
    assert [(b.id, b.name, b.finish_lines) for b in library.entries()] == [
        (copy, "Ours (2)", LINES),
        (kept, "Ours", LINES),
    ]
    assert (library.taught(copy).taps, library.taught(copy).photos) == (taught().taps, taught().photos)


def test_the_last_change_comes_first_even_if_the_clock_has_gone_back(library, kept, tmp_path):
    other = library.save("Theirs", taught(), LINES)
    os.utime(tmp_path / "boards" / f"{other}.zip", (4e9, 4e9))
    library.rename(kept, "  Grandma's\tgarden ")
    assert [board.name for board in library.entries()] == ["Grandma's garden", "Theirs"]


def test_links_added_from_several_threads_are_all_kept_once(library, kept):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda spot: library.join(kept, "A1", spot), ["C1", "C2", "C3", "D1", "C1"]))
    assert len(library.entry(kept).taps.links) == len(taught().taps.links) + 4


@pytest.mark.parametrize("pair", [("A1", "A1"), ("A1", "Z9")])
def test_a_link_needs_two_spots_of_the_board(library, kept, pair):
    with pytest.raises(RefusalError, match="two different"):
        library.join(kept, *pair)


def test_a_damaged_board_is_skipped_with_one_warning_and_left_alone(library, kept, tmp_path, caplog):
    damaged = tmp_path / "boards" / "old.zip"
    damaged.write_bytes(library.export(kept)[1][:1000])
    assert [board.id for board in library.entries() + library.entries()] == [kept, kept]
    assert damaged.exists()
    assert caplog.text.count("old.zip") == 1


def test_an_id_cannot_name_a_file_elsewhere(library, kept, tmp_path):
    (tmp_path / "other.zip").write_bytes(library.export(kept)[1])
    with pytest.raises(RefusalError, match="no longer"):
        library.delete("../other")
    library.delete(kept)
    assert (library.entries(), (tmp_path / "other.zip").exists()) == ([], True)


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "bell\a", "\ud800"])
def test_a_bad_name_is_refused(library, name):
    with pytest.raises(RefusalError, match="name"):
        library.save(name, taught(), LINES)


def test_a_folder_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RefusalError, match="could not be stored"):
        BoardLibrary(tmp_path / "file").save("Ours", taught(), LINES)


REZIPPED = {
    "with a mark": lambda files: files | {"board.json": codecs.BOM_UTF8 + files["board.json"]},
    "as UTF-16": lambda files: files | {"board.json": files["board.json"].decode().encode("utf-16")},
    "on Windows": lambda files: {f"Ours\\{name.upper()}": data for name, data in files.items()},
    "on a Mac": lambda files: (
        {f"Ours/{name}": data for name, data in files.items()}
        | {"__MACOSX/Ours/._board.json": b"\0", "__MACOSX/board.json": b"\0", "Ours/.DS_Store": b"\0"}
    ),
    "with more": lambda files: edited(files, note="Hello") | {"../stray": b"x"},
}


@pytest.mark.parametrize("how", REZIPPED)
def test_a_file_that_was_zipped_again_is_the_same_board(library, files, how, tmp_path):
    assert library.taught(library.restore(zipped(REZIPPED[how](files)))).taps == taught().taps
    assert {path.suffix for path in tmp_path.rglob("*") if path.is_file()} == {".zip"}


SPOILED = {
    "not a board file": lambda files: {"notes.txt": b"x"},
    "several boards": lambda files: files | {"more/board.json": files["board.json"]},
    "format 2": lambda files: edited(files, format=2),
    "damaged JSON at line 1": lambda files: files | {"board.json": b"{,"},
    "for 5 players": lambda files: edited(files, finish_lines={2: 1, 3: 1, 4: 1}),
    "ready.jpg is missing": lambda files: {n: data for n, data in files.items() if n != "ready.jpg"},
    "cut off": lambda files: files | {"bare.jpg": files["bare.jpg"][:5000]},
    "too large": lambda files: files | {"bare.jpg": bytes(20 << 20)},
    "too many pixels": lambda files: files | {"bare.jpg": vast(files["bare.jpg"])},
}


def vast(jpeg):
    """The same few bytes, claiming 30,000 pixels each way."""
    size_at = jpeg.index(b"\xff\xc0") + 5
    return jpeg[:size_at] + (30000).to_bytes(2) * 2 + jpeg[size_at + 4 :]


@pytest.mark.parametrize("cause", SPOILED)
def test_a_spoiled_file_is_refused_with_its_cause(library, files, cause):
    with pytest.raises(RefusalError, match=cause):
        library.restore(zipped(SPOILED[cause](files)))
    assert len(library.entries()) == 1

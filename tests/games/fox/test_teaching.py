"""Teaching a set through the page's routes, and looking after it."""

import io
import zipfile
from types import SimpleNamespace

import pytest

from engine.fox import KINDS
from pi.games.fox.game import FoxGame
from pi.games.fox.library import SetLibrary
from pi.games.fox.sim.demo import SHEETS
from pi.games.fox.sim.table import FoxTable
from pi.games.fox.teaching import FoxTeaching
from pi.words import RefusalError
from tests.free_table import FreeTable
from tests.games.fox.scripted import taught
from tests.web.scripted import ScriptedPi
from tools import draw_pieces
from web.teaching import teaching_blueprint

API = "/api/teach/master-fox"


@pytest.fixture
def parent(tmp_path):
    parent = SimpleNamespace(library=SetLibrary(tmp_path / "sets"), showing=None, heard=[])
    room = FoxTeaching(parent.library, FreeTable(lambda: parent.showing, parent.heard.append))
    with ScriptedPi(tmp_path, blueprints=[teaching_blueprint("master-fox", room)]) as pi:
        parent.client, parent.stranger = pi.paired_client(), pi.app.test_client()
        parent.ask = lambda do, **fields: parent.client.post(API, json={"do": do, **fields})
        yield parent


def test_each_step_refuses_what_will_not_do(parent):
    calibration = taught().calibration()
    assert "no picture" in parent.ask("begin").json["error"]
    parent.showing = calibration.bare
    parent.ask("begin")
    assert "another step" in parent.ask("pieces").json["error"]
    assert "is 4, not 3" in parent.ask("sheets", count=3).json["error"]
    assert len(parent.ask("sheets", count=4).json["lesson"]["sheets"]) == 4
    assert "is 0, not 11" in parent.ask("pieces").json["error"]
    parent.showing = calibration.pieces
    assert parent.ask("pieces").json["lesson"]["found"] == 11
    assert parent.client.get(f"{API}/pieces/11.png").status_code == 400
    assert "its own name" in parent.ask("save", name="Ours", kinds=["hen"] * 11).json["error"]
    assert "a name" in parent.ask("save", name=" ", kinds=list(KINDS)).json["error"]
    assert parent.ask("back", step="names").json["lesson"]["step"] == "pieces"
    assert parent.library.entries() == []
    assert parent.heard[:3] == [f"fox-teach-say-{step}" for step in ("sheets", "pieces", "names")]


def test_a_set_is_exported_imported_renamed_and_deleted(parent):
    first = parent.library.save("Ours", taught())
    file = parent.client.get(f"{API}/sets/{first}.zip").data
    sets = parent.client.post(f"{API}/sets", data=file, content_type="application/zip").json["sets"]
    assert [each["name"] for each in sets] == ["Ours (2)", "Ours"]
    parent.ask("rename", set=sets[0]["id"], name="Gran's")
    assert [each["name"] for each in parent.ask("delete", set=first).json["sets"]] == ["Gran's"]
    assert parent.library.taught(sets[0]["id"]).photos == taught().photos
    assert "no longer" in parent.ask("delete", set=first).json["error"]
    assert parent.stranger.get(f"{API}/live.jpg").status_code == 401


def test_a_file_that_is_no_set_or_teaches_nothing_is_refused(parent):
    good = zipfile.ZipFile(io.BytesIO(parent.library.export(parent.library.save("Ours", taught()))[1]))
    bad = io.BytesIO()
    with good, zipfile.ZipFile(bad, "w") as archive:
        for name in good.namelist():
            archive.writestr(name, good.read(name.replace("pieces", "bare")))
    for data, words in ((b"a letter", "not a Master Fox set"), (bad.getvalue(), "no piece")):
        assert (
            words
            in parent.client.post(f"{API}/sets", data=data, content_type="application/zip").json["error"]
        )
    assert len(parent.library.entries()) == 1


def test_players_get_the_sheets_that_they_chose(tmp_path):
    library, table = SetLibrary(tmp_path / "fox-sets"), FoxTable(SHEETS)
    config = FoxGame(tmp_path).configure(
        {"players": ["Ada", "1"], "seats": [4, 2], "set": library.save("Ours", taught())}
    )
    for sheet, piece in zip(SHEETS, KINDS, strict=False):
        table.put(sheet, [piece], 0, seconds=0)
    reader = config.reader()
    assert reader.read(table.picture(1)).bags == {"Ada": ("cow",), "1": ("goose",)}
    small = table.picture(2)[::2, ::2]
    assert reader.read(small).trouble
    with pytest.raises(RefusalError, match="differ in size"):
        reader.set_baseline(small)


@pytest.mark.parametrize("kind", KINDS)
def test_the_pages_pictures_are_those_of_the_art(kind):
    assert (draw_pieces.FOLDER / f"{kind}.svg").read_text(encoding="utf-8") == draw_pieces.svg(kind)

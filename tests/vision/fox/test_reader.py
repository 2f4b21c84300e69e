from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from engine.fox import KINDS
from pi.games.fox.sim.scenery import Edition
from pi.games.fox.sim.table import FoxTable
from pi.sim.room import CameraPose, Light, Room
from pi.vision.fox.annotate import GREEN, annotate
from pi.vision.fox.propose import propose_pieces, propose_sheets
from pi.vision.fox.reader import FoxReader
from pi.vision.reading import CalibrationError, Trouble

PLAYERS = ("Ada", "Ben", "Cy")
BAG = ("cow", "hen", "pig")
PLAIN = Edition(painted=False)


@pytest.fixture(scope="module")
def calibration():
    return FoxTable(PLAYERS, edition=PLAIN).calibration()


@pytest.fixture
def table():
    table = FoxTable(PLAYERS, edition=PLAIN)
    table.put("Ada", BAG, 0, seconds=0)
    return table


@pytest.fixture
def reader(calibration):
    return FoxReader(calibration)


def corners(table, player):
    return np.array(table.layout()["sheets"][player]["corners"])


@pytest.mark.parametrize(
    ("edition", "room"),
    [
        (Edition(), Room(camera=CameraPose(elevation=75))),
        (Edition(False, 0.85), Room(camera=CameraPose(90, 66, 180, 60, 0.03, 0.88), noise=5)),
        (Edition(False, paper=(240, 240, 236)), Room(light=Light((1.1, 0.92, 0.66), 0.8, 170, 50, 0.4))),
    ],
)
def test_bags_are_read_spread_or_touching(edition, room):
    table, rng = FoxTable(PLAYERS, 3, room, edition), Random(3)
    reader = FoxReader(table.calibration())
    for t in range(4):
        for player in PLAYERS:
            table.put(player, rng.choices(KINDS, k=rng.randint(0, 5)), t, together=t % 2, seconds=0)
        assert reader.read(table.picture(t)) == table.truth(t)


def relit(picture, sheet, light):
    """`light` gives a gain and an addition to linear brightness, from offsets in lengths of the sheet."""
    y, x = np.indices((*picture.shape[:2], 1))[:2]
    (middle_x, middle_y), length = sheet.mean(axis=0), np.linalg.norm(sheet[1] - sheet[0])
    gain, added = light((x - middle_x) / length, (y - middle_y) / length)
    return (255 * np.sqrt((picture / 255) ** 2 * gain + added)).clip(0, 255).astype(np.uint8)


def shadow(depth, edge=0.02):
    return lambda x, y: (1 - np.array([0.6, 0.68, 0.72]) * np.clip(depth(x, y) / edge + 0.5, 0, 1), 0)


LIGHTS = {
    "a bar": shadow(lambda x, y: 0.15 - abs(x + y / 2)),
    "a soft bar": shadow(lambda x, y: 0.25 - abs(x + y / 2 - 0.2), edge=0.1),
    "crossed bars": shadow(lambda x, y: 0.08 - np.minimum(abs(x + y / 3), abs(y - x / 3))),
    "a round shadow": shadow(lambda x, y: 0.9 - np.hypot(x + 0.9, y)),
    "a shadow along the edge": shadow(lambda x, y: 0.38 - x),
    "an onlooker": lambda x, y: (1 - 0.75 * np.exp(-((((x + 0.4) ** 2 + y**2 / 4) / 0.3) ** 2)), 0),
}


@pytest.mark.parametrize("light", LIGHTS)
def test_a_bag_is_read_in_uneven_light(table, reader, light):
    picture = relit(table.picture(0), corners(table, "Ada"), LIGHTS[light])
    assert reader.read(picture) == table.truth(0)


@pytest.mark.parametrize("exposure", [1, 0.6])
def test_a_bag_is_read_through_a_reflection_on_dark_paper(exposure):
    table = FoxTable(PLAYERS, edition=Edition(paper=(52, 54, 58)))
    reader = FoxReader(table.calibration())
    table.put("Ada", BAG, 0, seconds=0)

    def reflection(x, y):
        return exposure, exposure * 0.25 * np.exp(-((x + 0.4) ** 2 + (y - 0.2) ** 2) / 0.12)

    assert reader.read(relit(table.picture(0), corners(table, "Ada"), reflection)) == table.truth(0)


def test_a_set_is_taught_and_read_under_a_window_frame():
    table = FoxTable(PLAYERS, 5, Room(camera=CameraPose(elevation=75), light=Light(side=20, bars=0.42)))
    reader = FoxReader(table.calibration())
    for player, bag in zip(PLAYERS, (KINDS[:4], KINDS[4:8], KINDS[8:]), strict=True):
        table.put(player, bag, 60, seconds=0)
    assert reader.read(table.picture(60)) == table.truth(60)


def test_a_hand_is_not_taken_for_light(table, reader):
    table.reach("Ada", 0, seconds=2)
    assert not reader.read(relit(table.picture(1), corners(table, "Ada"), LIGHTS["a bar"])).clear


def test_a_card_in_the_colour_of_shaded_paper_is_no_shadow(table, reader):
    picture, sheet = table.picture(0), corners(table, "Ada")
    paper = np.median(cv2.getRectSubPix(picture, (150, 100), sheet.mean(axis=0).tolist()), axis=(0, 1))
    (left, top), (right, bottom) = sheet.min(axis=0).astype(int), sheet.max(axis=0).astype(int)
    picture[max(top - 60, 0) : bottom + 30, max(left - 60, 0) : (left + right) // 2] = 0.6 * paper
    assert reader.read(picture).bags.get("Ada") is None


def test_a_patch_of_sun_in_the_outline_of_a_piece_is_not_counted(table, reader):
    picture = table.picture(0)
    reader.read(picture)
    outline = reader.bags["Ben"].image.sheet.to_picture(reader.bags["Ada"].pieces[0].outline)
    patch = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [outline.round().astype(np.int32)], 1) > 0
    picture[patch] = (1.9 * picture[patch]).clip(0, 255)
    assert reader.read(picture).bags["Ben"] is None


def test_a_hand_is_not_clear_and_a_theft_shows_after_it(table, reader):
    done = table.move("hen", "Ada", "Ben", 1)
    assert reader.read(table.picture(1.75)).as_json() == {"clear": False}
    assert reader.read(table.picture(done)).bags == {"Ada": ("cow", "pig"), "Ben": ("hen",), "Cy": ()}


@pytest.mark.parametrize(("x", "y", "turn"), [(-5, 4, 3), (-4, -32, -5)])
def test_a_pushed_sheet_is_followed(table, reader, x, y, turn):
    table.nudge("Ada", 0, x, y, turn)
    assert reader.read(table.picture(0)).bags["Ada"] == BAG


def test_a_strange_thing_makes_only_its_own_bag_unsure(table, reader):
    picture = table.picture(0)
    x, y = corners(table, "Ben").mean(axis=0).astype(int).tolist()
    cv2.rectangle(picture, (x - 35, y - 12), (x + 35, y + 12), (132, 184, 222), cv2.FILLED)
    assert reader.read(picture).as_json()["bags"] == {"Ada": list(BAG), "Ben": "?", "Cy": []}


def test_a_missing_sheet_is_never_an_empty_bag(table, reader):
    table.nudge("Ada", 0, x=-900)
    assert reader.read(table.picture(0)).bags.get("Ada") is None
    assert reader.lost == {"Ada"}


@pytest.mark.parametrize(
    ("level", "trouble"), [(0, Trouble.DARK), (90, Trouble.OUT_OF_FRAME), (255, Trouble.OUT_OF_FRAME)]
)
def test_a_blank_picture_names_its_trouble(calibration, reader, level, trouble):
    picture = np.full_like(calibration.bare, level)
    assert reader.read(picture).as_json() == {"clear": False, "trouble": trouble.value}
    assert (annotate(reader, picture) != picture).any()


def test_an_unchanged_picture_is_not_read_again(table, reader):
    first = reader.read(table.picture(0))
    assert reader.read(table.picture(1)) is first
    table.put("Ben", ["hammer"], 2, seconds=0)
    assert reader.read(table.picture(2)).bags["Ben"] == ("hammer",)


def test_corners_may_be_tapped_in_any_order_around_the_sheet(table, calibration):
    sheets = {**calibration.sheets, "Ada": tuple(calibration.sheets["Ada"][i] for i in (2, 1, 0, 3))}
    assert FoxReader(replace(calibration, sheets=sheets), ["Ada"]).read(table.picture(0)).bags == {"Ada": BAG}


def test_named_pieces_are_outlined_on_a_copy(table, reader):
    picture = table.picture(0)
    reader.read(picture)
    green = [
        (np.abs(p.astype(int) - GREEN).max(axis=2) < 40).sum() for p in (annotate(reader, picture), picture)
    ]
    assert green[0] > 200
    assert green[1] == 0


def test_bad_calibrations_say_what_is_wrong(calibration):
    a, b, c, d = calibration.sheets["Ada"]
    for key, change in {
        "corners": {"sheets": {"Ada": (a, c, b, d)}},
        "small": {"sheets": {"Ada": ((0, 0), (30, 0), (30, 20), (0, 20))}},
        "cut-off": {"sheets": {"Ada": ((-90, 0), (300, 0), (300, 200), (0, 200))}},
        "overlap": {"sheets": {"Ada": (a, b, c, d), "Ben": (a, b, c, d)}},
        "sizes": {"pieces": calibration.pieces[1:]},
        "no-piece": {"pieces": calibration.bare},
        "touching": {"at": {**calibration.at, "pig": calibration.at["hen"]}},
    }.items():
        with pytest.raises(CalibrationError) as caught:
            FoxReader(replace(calibration, **change))
        assert caught.value.key == f"fox-calibration-{key}"


def test_proposals_find_what_a_parent_would_tap(calibration):
    sheets = propose_sheets(calibration.bare, len(PLAYERS))
    proposed = np.reshape(sheets, (-1, 1, 2))
    assert (
        np.linalg.norm(proposed - np.concatenate([*calibration.sheets.values()]), axis=2).min(axis=0).max()
        < 5
    )
    found = propose_pieces(calibration.bare, sheets, calibration.pieces, len(KINDS))
    taps = {
        k: min((f.at for f in found), key=lambda p, at=at: np.hypot(*np.subtract(p, at)))
        for k, at in calibration.at.items()
    }
    reading = FoxReader(replace(calibration, at=taps)).read(calibration.pieces)
    assert sorted(sum(reading.bags.values(), ())) == sorted(KINDS)
    assert all(0.1 < (piece.cut_out[..., 3] > 128).mean() < 0.7 for piece in found)
    with pytest.raises(CalibrationError, match="is 3, not 4"):
        propose_sheets(calibration.bare, 4)


@pytest.mark.parametrize(
    ("painted", "bag", "together", "key"),
    [
        (False, KINDS[:2], False, "piece-count"),
        (False, ("hen", "goose", "pig"), False, "alike"),
        (False, KINDS[:3], True, "touching"),
        (True, KINDS[:3], True, "touching"),
    ],
)
def test_proposals_refuse_a_photo_that_would_teach_wrongly(painted, bag, together, key):
    table = FoxTable(PLAYERS, edition=Edition(painted))
    calibration = table.calibration()
    for player, kinds, pushed in zip(
        PLAYERS, (bag, KINDS[3:7], KINDS[7:]), (together, False, False), strict=True
    ):
        table.put(player, kinds, 0, together=pushed, seconds=0)
    with pytest.raises(CalibrationError) as caught:
        propose_pieces(calibration.bare, calibration.sheets.values(), table.picture(0), len(KINDS))
    assert caught.value.key == f"fox-calibration-{key}"
    assert caught.value.at

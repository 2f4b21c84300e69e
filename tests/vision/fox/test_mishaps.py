"""Wandering colour, stray things, and sheets or a camera that move."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from pi.drawing.shapes import Shape
from pi.games.fox.art.pieces import piece
from pi.games.fox.sim.scenery import Edition
from pi.games.fox.sim.strays import STRAYS
from pi.games.fox.sim.table import FoxTable
from pi.sim.room import CameraPose, Room
from pi.sim.solids import Slab
from pi.vision.fox.hands import REST_FRAMES
from pi.vision.fox.reader import FoxReader
from pi.vision.reading import Trouble
from tests.vision.fox.mishaps import PI_COLOURS

BAGS = {"Ada": ("cow", "hen", "pig"), "Ben": ("fish", "sheep"), "Cy": ("horse",), "Dara": ("cheese", "goose")}
ROOMY = Room(camera=CameraPose(elevation=75, field=55, fill=0.6))


@cache
def calibration():
    return FoxTable(list(BAGS), room=ROOMY).calibration()


@pytest.fixture
def table():
    table = FoxTable(list(BAGS), room=ROOMY)
    for player, bag in BAGS.items():
        table.put(player, bag, 0, seconds=0)
    return table


@pytest.fixture
def reader():
    return FoxReader(calibration())


def only(*players):
    return {player: BAGS[player] for player in players}


@pytest.mark.parametrize("edition", [Edition(), Edition(False, paper=(52, 54, 58))])
def test_bags_are_read_as_the_colours_wander(edition):
    table = FoxTable(list(BAGS), 2, replace(ROOMY, wander=1), edition)
    reader = FoxReader(table.calibration())
    for t in range(0, 50, 10):
        for player, bag in BAGS.items():
            table.put(player, bag, t, seconds=0)
        assert reader.read(table.picture(t)).bags == BAGS


class GreyHorse(Edition):
    def slab(self, kind):
        if kind != "horse":
            return super().slab(kind)
        return Slab((Shape(piece(kind)[0].outline, (75, 73, 80)),), self.thickness)


def test_a_grey_piece_on_blue_paper_outlasts_a_pi_cameras_colours():
    table = FoxTable(["Ada", "Ben"], edition=GreyHorse())
    reader = FoxReader(table.calibration())
    table.put("Ada", ["horse", "sheep"], 0, seconds=0)
    picture = table.picture(0)
    for matrix in PI_COLOURS:
        assert reader.read(cv2.transform(picture, matrix)).bags == {"Ada": ("horse", "sheep"), "Ben": ()}


@pytest.mark.parametrize("cloth", [(200, 200, 200), (40, 40, 190), (60, 150, 60), (30, 130, 230)])
def test_another_tablecloth_is_not_taken_for_another_camera(table, reader, cloth):
    picture = table.picture(0)
    sheets = [np.array(sheet["corners"]) for sheet in table.layout()["sheets"].values()]
    picture[cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), sheets, 1) == 0] = cloth
    assert reader.read(picture).bags == BAGS


@pytest.mark.parametrize("thing", STRAYS)
def test_a_thing_beside_a_sheet_changes_nothing(table, reader, thing):
    for player in BAGS:
        table.leave(thing, player, 0, overlap=-8)
    assert reader.read(table.picture(0)) == table.truth(0)


@pytest.mark.parametrize("thing", STRAYS)
def test_a_thing_over_an_edge_makes_only_that_bag_unsure(table, reader, thing):
    table.leave(thing, "Cy", 0, overlap=25)
    reading = reader.read(table.picture(0))
    assert reading.bags == BAGS | {"Cy": None}
    assert reading.hindrances == {"Cy": Trouble.COVERED}
    table.tidy(1)
    assert reader.read(table.picture(1)) == table.truth(1)


def test_what_lies_far_over_a_sheet_is_a_hand_until_it_has_rested(table, reader):
    table.leave("cup", "Cy", 0, overlap=65)
    picture = table.picture(0)
    assert not any(reader.read(picture).clear for _ in range(REST_FRAMES))
    assert reader.read(picture).bags == BAGS | {"Cy": None}
    table.reach("Ada", 1, seconds=2)
    assert not reader.read(table.picture(2)).clear
    assert reader.read(table.picture(3)).bags == BAGS | {"Cy": None}


def test_what_stays_while_play_goes_on_is_no_hand(table, reader):
    table.leave("cup", "Cy", 0, overlap=65)
    assert not reader.read(table.picture(0)).clear
    table.put("Ada", ["fox"], 1, seconds=0)
    assert reader.read(table.picture(1)).bags == BAGS | {"Ada": ("fox",), "Cy": None}


@pytest.mark.parametrize(
    "knock",
    [
        {"pan": 0.6},
        {"pan": 10},
        {"tilt": -7},
        {"roll": 35},
        {"rise": 200},
        {"pan": -6, "tilt": 4, "roll": -12},
    ],
    ids=str,
)
def test_everyone_keeps_their_sheet_after_a_knock(table, reader, knock):
    table.knock(0, **knock)
    assert reader.read(table.picture(0)).bags == BAGS
    table.knock(1, **{way: -amount for way, amount in knock.items()})
    assert reader.read(table.picture(1)).bags == BAGS


def shifted_by_a_row(table, t):
    """Cy's and Dara's sheets come to lie where Ben's and Ada's were."""
    picture, sheets = table.picture(t), table.layout()["sheets"]
    x, y = np.mean(np.subtract(sheets["Ada"]["corners"], sheets["Dara"]["corners"]), axis=0)
    move = np.array([[1, 0, x], [0, 1, y]])
    return cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def test_a_sheet_that_lands_in_a_neighbours_place_keeps_its_owner():
    table = FoxTable(list(BAGS), room=Room((1280, 1280), CameraPose(elevation=88, field=30, fill=0.5)))
    reader = FoxReader(table.calibration())
    for player, bag in BAGS.items():
        table.put(player, bag, 0, seconds=0)
    assert reader.read(shifted_by_a_row(table, 0)).bags == BAGS


def test_sheets_that_could_be_anyones_are_nobodys(table, reader):
    assert reader.read(table.picture(0)).bags == BAGS
    for player in ("Ada", "Ben"):
        table.nudge(player, 1, y=2000)
    assert reader.read(shifted_by_a_row(table, 1)).trouble is Trouble.OUT_OF_FRAME
    for player in ("Ada", "Ben"):
        table.nudge(player, 2, y=-2000)
    assert reader.read(table.picture(2)).bags == BAGS


def test_a_knock_is_followed_with_spare_sheets_put_away(table):
    reader = FoxReader(calibration(), ["Cy", "Dara"])
    for player in ("Ada", "Ben"):
        table.nudge(player, 0, y=2000)
    table.knock(0, pan=5, tilt=-4)
    assert reader.read(table.picture(0)).bags == only("Cy", "Dara")


def test_a_knock_is_followed_past_a_stray_thing(table, reader):
    table.leave("cup", "Cy", 0, overlap=25)
    table.knock(0, pan=-7, roll=10)
    assert reader.read(table.picture(0)).bags == BAGS | {"Cy": None}


def test_a_sheet_partly_out_of_the_picture_is_unsure(table, reader):
    table.nudge("Ada", 0, x=-30, turn=15)
    left = min(x for x, _ in table.layout()["sheets"]["Ada"]["corners"])
    sideways = np.array([[1.0, 0, -20 - left], [0, 1, 0]])
    picture = cv2.warpAffine(table.picture(0), sideways, ROOMY.size, borderMode=cv2.BORDER_REPLICATE)
    reading = reader.read(picture)
    assert reading.bags == BAGS | {"Ada": None}
    assert reading.hindrances["Ada"] is Trouble.OUT_OF_FRAME


@pytest.mark.parametrize(("x", "y", "turn"), [(-130, 0, 0), (-60, 50, 30), (-20, 70, -20)])
def test_a_sheet_is_followed_far_and_back(table, reader, x, y, turn):
    table.nudge("Ada", 0, x, y, turn)
    assert reader.read(table.picture(0)).bags == BAGS
    table.nudge("Ada", 1, -x, -y, -turn)
    assert reader.read(table.picture(1)).bags == BAGS


def test_a_book_in_a_sheets_place_is_not_an_empty_bag(table, reader):
    picture, corners = table.picture(0), np.array(table.layout()["sheets"]["Ada"]["corners"])
    middle = corners.mean(axis=0)
    cv2.fillPoly(picture, [(middle + 1.06 * (corners - middle)).astype(np.int32)], (50, 120, 50))
    assert reader.read(picture).bags == BAGS | {"Ada": None}

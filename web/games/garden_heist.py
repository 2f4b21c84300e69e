"""The routes on which a paired device teaches a board of Garden Heist."""

import re
from collections.abc import Mapping
from typing import Protocol

from flask import Blueprint, Response, jsonify

from web.bodies import fields
from web.teaching import Commands, Teaching, teaching_blueprint
from web.words import refuse

# Beyond any photo's size, and within what arithmetic on pixels can hold.
_FARTHEST_PX = 100_000


class HeistTeaching(Teaching, Protocol):
    def advice(self) -> list[str]: ...
    def step_jpeg(self, step: str) -> bytes: ...
    def reopen(self, board_id: str) -> None: ...
    def take_photo(self, step: str, anyway: bool) -> None: ...
    def forward(self, step: str, confirmed: bool) -> None: ...
    def move_corner(self, corner: int, x: float, y: float) -> None: ...
    def move_path(self, x: float, y: float) -> None: ...
    def add_spot(self, x: float, y: float) -> None: ...
    def move_spot(self, spot: int, x: float, y: float) -> None: ...
    def mark_spot(self, spot: int, yellow: bool, bench: bool) -> None: ...
    def remove_spot(self, spot: int) -> None: ...
    def place_raccoon(self, piece: str, spot: int) -> None: ...
    def join(self, a: int, b: int, joined: bool) -> None: ...
    def save(self, name: str, finish_lines: Mapping[int, int]) -> None: ...


def blueprint(teaching: HeistTeaching) -> Blueprint:
    routes = teaching_blueprint("garden-heist", "/teach", "board", teaching, _commands(teaching))

    @routes.get("/api/teach/advice")
    def advice() -> Response:
        return jsonify(advice=teaching.advice())

    @routes.get("/api/teach/<step>.jpg")
    def photo(step: str) -> Response:
        return Response(teaching.step_jpeg(step), mimetype="image/jpeg")

    return routes


def _commands(teaching: HeistTeaching) -> Commands:
    return {
        "reopen": lambda: teaching.reopen(*fields(board=str)),
        "photo": lambda: teaching.take_photo(*fields(step=str, anyway=bool)),
        "forward": lambda: teaching.forward(*fields(step=str, confirmed=bool)),
        "move-corner": lambda: teaching.move_corner(fields(corner=int)[0], *_position()),
        "move-path": lambda: teaching.move_path(*_position()),
        "add-spot": lambda: teaching.add_spot(*_position()),
        "move-spot": lambda: teaching.move_spot(fields(spot=int)[0], *_position()),
        "mark-spot": lambda: teaching.mark_spot(*fields(spot=int, yellow=bool, bench=bool)),
        "remove-spot": lambda: teaching.remove_spot(*fields(spot=int)),
        "place-raccoon": lambda: teaching.place_raccoon(*fields(piece=str, spot=int)),
        "join": lambda: teaching.join(*fields(a=int, b=int, joined=bool)),
        "save": lambda: teaching.save(fields(name=str)[0], _finish_lines()),
    }


def _position() -> tuple[float, float]:
    x, y = fields(x=int | float, y=int | float)
    if not (abs(x) < _FARTHEST_PX and abs(y) < _FARTHEST_PX):
        refuse(400, "error-field", name="x, y")
    return x, y


def _finish_lines() -> dict[int, int]:
    """Whatever is no whole number is left out, for the teaching to name as missing."""
    (lines,) = fields(finish_lines=dict)
    return {int(n): line for n, line in lines.items() if re.fullmatch("[0-9]", n) and type(line) is int}

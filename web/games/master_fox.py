"""The routes on which a paired device teaches a set of Master Fox."""

from collections.abc import Sequence
from typing import Protocol

from flask import Blueprint, Response

from web.bodies import fields
from web.teaching import Commands, Teaching, teaching_blueprint

_PATH = "/teach/master-fox"


class FoxTeaching(Teaching, Protocol):
    def sheets_jpeg(self, set_id: str) -> bytes: ...
    def piece_png(self, number: int) -> bytes: ...
    def find_sheets(self, count: int) -> None: ...
    def find_pieces(self) -> None: ...
    def save(self, name: str, kinds: Sequence[object]) -> None: ...


def blueprint(teaching: FoxTeaching) -> Blueprint:
    commands: Commands = {
        "sheets": lambda: teaching.find_sheets(*fields(count=int)),
        "pieces": teaching.find_pieces,
        "save": lambda: teaching.save(*fields(name=str, kinds=list)),
    }
    routes = teaching_blueprint("master-fox", _PATH, "set", teaching, commands)

    @routes.get(f"/api{_PATH}/pieces/<int:number>.png")
    def piece(number: int) -> Response:
        return Response(teaching.piece_png(number), mimetype="image/png")

    @routes.get(f"/api{_PATH}/sets/<set_id>.jpg")
    def sheets(set_id: str) -> Response:
        return Response(teaching.sheets_jpeg(set_id), mimetype="image/jpeg")

    return routes

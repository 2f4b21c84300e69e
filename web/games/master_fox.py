"""The routes on which a paired device teaches a set of Master Fox."""

from collections.abc import Sequence
from typing import Protocol

from flask import Blueprint, Response

from web.bodies import fields
from web.teaching import Classroom, Commands, teaching_blueprint

_PATH = "/teach/master-fox"


class FoxClassroom(Classroom, Protocol):
    def sheets_jpeg(self, set_id: str) -> bytes: ...
    def piece_png(self, number: int) -> bytes: ...
    def find_sheets(self, count: int) -> None: ...
    def find_pieces(self) -> None: ...
    def save(self, name: str, kinds: Sequence[object]) -> None: ...


def fox_teaching_blueprint(room: FoxClassroom) -> Blueprint:
    commands: Commands = {
        "sheets": lambda: room.find_sheets(*fields(count=int)),
        "pieces": room.find_pieces,
        "save": lambda: room.save(*fields(name=str, kinds=list)),
    }
    routes = teaching_blueprint("master-fox", _PATH, "set", room, commands)

    @routes.get(f"/api{_PATH}/pieces/<int:number>.png")
    def piece(number: int) -> Response:
        return Response(room.piece_png(number), mimetype="image/png")

    @routes.get(f"/api{_PATH}/sets/<set_id>.jpg")
    def sheets(set_id: str) -> Response:
        return Response(room.sheets_jpeg(set_id), mimetype="image/jpeg")

    return routes

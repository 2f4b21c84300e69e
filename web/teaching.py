"""What every game's teaching page has: a wizard that takes commands, and a library of what was taught."""

import io
import re
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from flask import Blueprint, Response, jsonify, render_template, request, send_file

from web.bodies import accepts, fields
from web.words import refuse

ZIP = "application/zip"
Commands = Mapping[str, Callable[[], None]]


class Teaching(Protocol):
    """What cannot be done raises a `ValueError` with a `key` and `facts` for the catalogue."""

    @property
    def largest_file(self) -> int: ...
    def state(self) -> Mapping[str, Any]: ...
    def live_jpeg(self) -> bytes: ...
    def begin(self) -> None: ...
    def abandon(self) -> None: ...
    def back(self, step: str) -> None: ...
    def rename(self, entry_id: str, name: str, /) -> None: ...
    def delete(self, entry_id: str, /) -> None: ...
    def export(self, entry_id: str, /) -> tuple[str, bytes]: ...
    def restore(self, data: bytes) -> None: ...


def teaching_blueprint(game: str, path: str, kind: str, teaching: Teaching, own: Commands) -> Blueprint:
    """The page at `path`, with its routes under `/api`. `kind` is the word for what the library keeps.

    The blueprint has the game's name, by which the other pages find it.
    """
    routes, api = Blueprint(game, __name__), f"/api{path}"
    commands: Commands = {
        "begin": teaching.begin,
        "abandon": teaching.abandon,
        "back": lambda: teaching.back(*fields(step=str)),
        "rename": lambda: teaching.rename(*fields(**{kind: str}, name=str)),
        "delete": lambda: teaching.delete(*fields(**{kind: str})),
        **own,
    }

    @routes.get(path)
    def teach() -> str:
        return render_template(f"games/{game}/teach.html", section="teach", taught=game, api=api, kind=kind)

    @routes.get(api)
    def state() -> Response:
        return jsonify(dict(teaching.state()))

    @routes.post(api)
    def command() -> Response:
        (name,) = fields(do=str)
        if name not in commands:
            refuse(400, "error-field", name="do")
        commands[name]()
        return state()

    @routes.get(f"{api}/live.jpg")
    def live() -> Response:
        return Response(teaching.live_jpeg(), mimetype="image/jpeg")

    @routes.get(f"{api}/{kind}s/<kept>.zip")
    def export(entry_id: str) -> Response:
        name, data = teaching.export(entry_id)
        file_name = "-".join(re.findall(r"\w+", name)) or kind
        response = send_file(io.BytesIO(data), ZIP, as_attachment=True, download_name=f"{file_name}.zip")
        response.headers["Cache-Control"] = "no-store"
        return response

    @routes.post(f"{api}/{kind}s")
    @accepts(teaching.largest_file, ZIP)
    def restore() -> Response:
        teaching.restore(request.get_data(cache=False))
        return state()

    return routes

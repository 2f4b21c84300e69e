"""Any game's teaching page: a wizard that takes commands, and a library of what was taught."""

import io
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from flask import Blueprint, Response, jsonify, render_template, request, send_file

from web.bodies import accepts, json_object
from web.protocols import Json

ZIP = "application/zip"
_PICTURE_TYPES = {"jpg": "image/jpeg", "png": "image/png"}
_View = Callable[..., bytes | Json]


class Teaching(Protocol):
    """`path` is the page's, and `kind` is the word for what the library keeps."""

    @property
    def path(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def largest_file(self) -> int: ...
    def state(self) -> Json: ...
    def apply(self, body: Json) -> bool: ...
    def live_jpeg(self) -> bytes: ...
    def views(self) -> Mapping[str, _View]: ...
    def export(self, entry_id: str) -> tuple[str, bytes]: ...
    def restore(self, data: bytes) -> None: ...


def teaching_blueprint(game: str, teaching: Teaching) -> Blueprint:
    """The blueprint has the game's name, by which the other pages find it."""
    routes, api, kind = Blueprint(game, __name__), f"/api{teaching.path}", teaching.kind

    @routes.get(teaching.path)
    def teach() -> str:
        return render_template(f"games/{game}/teach.html", section="teach", taught=game, api=api, kind=kind)

    @routes.get(api)
    def state() -> Response:
        return jsonify(teaching.state())

    @routes.post(api)
    def command() -> Response:
        if teaching.apply(json_object()):
            return state()
        return jsonify({**teaching.state(), "stale": True})

    @routes.get(f"{api}/{kind}s/<entry_id>.zip")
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

    for rule, view in {"live.jpg": teaching.live_jpeg, **teaching.views()}.items():
        routes.add_url_rule(f"{api}/{rule}", view.__name__, partial(_show, rule, view))
    return routes


def _show(rule: str, view: _View, **parts: object) -> Response:
    shown = view(**parts)
    return Response(shown, mimetype=_PICTURE_TYPES[rule[-3:]]) if isinstance(shown, bytes) else jsonify(shown)

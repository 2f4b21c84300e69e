"""The check-up: a paired device has each part of the Pi tried."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from flask import Blueprint, Response, abort, current_app, jsonify, render_template


class Doctor(Protocol):
    @property
    def parts(self) -> Sequence[str]: ...

    def report(self, part: str, words: Mapping[str, str]) -> Mapping[str, str]:
        """The part's `verdict`, and a `text` in these words. May take several seconds. Shows no secret."""


def doctor_blueprint(doctor: Doctor) -> Blueprint:
    routes = Blueprint("doctor", __name__)

    @routes.get("/doctor")
    def page() -> str:
        return render_template("doctor.html", parts=doctor.parts)

    # A POST, since it lights the lights and sounds the speaker.
    @routes.post("/api/doctor/<part>")
    def examine(part: str) -> Response:
        if part not in doctor.parts:
            abort(404)
        return jsonify(doctor.report(part, current_app.extensions["words"]()))

    return routes

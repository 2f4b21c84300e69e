"""The view for those who hide. Accepting its warning earns a pass, which soon runs out.

The page keeps the pass in memory alone, so neither the back button nor a typed address shows a secret.
"""

import secrets
import threading
from collections.abc import Callable

from flask import Blueprint, Response, jsonify, render_template, request
from pydantic import BaseModel

from web.bodies import acknowledge, parse_body
from web.guard import device_token
from web.protocols import Hideout
from web.words import refuse

PASS_SECONDS = 30
PASS_HEADER = "Hideout-Pass"


class _WarningBody(BaseModel):
    accepted: bool


class _PlaceBody(BaseModel):
    player: str
    place: str | None
    screen: str | None = None


class _Passes:
    """One for each device at most."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._held: dict[str, tuple[str, float]] = {}

    def issue(self, shown: str) -> str:
        """A pass that is still good is made to last longer, so that requests under way do not fail."""
        with self._lock:
            given = shown if self.is_good(shown) else secrets.token_urlsafe(16)
            self._held[device_token()] = given, self._clock() + PASS_SECONDS
        return given

    def is_good(self, shown: str) -> bool:
        given, until = self._held.get(device_token(), ("", None))
        return (
            until is not None
            and self._clock() < until
            and secrets.compare_digest(given.encode(), shown.encode())
        )

    def revoke(self) -> None:
        with self._lock:
            self._held.pop(device_token(), None)


def hideout_blueprint(hideout: Hideout, clock: Callable[[], float]) -> Blueprint:
    routes = Blueprint("hideout", __name__)
    passes = _Passes(clock)

    @routes.before_request
    def need_pass() -> None:
        before_warning = request.endpoint in ("hideout.page", "hideout.warning")
        if not before_warning and not passes.is_good(request.headers.get(PASS_HEADER, "")):
            refuse(403, "hideout-shut")

    @routes.get("/hideout")
    def page() -> str:
        return render_template("hideout.html")

    @routes.post("/api/hideout/warning")
    def warning() -> Response:
        if not parse_body(_WarningBody).accepted:
            passes.revoke()
            return Response(status=204)
        return jsonify({"pass": passes.issue(request.headers.get(PASS_HEADER, "")), "seconds": PASS_SECONDS})

    @routes.get("/api/hideout")
    def positions() -> Response:
        return jsonify(dict(hideout.secrets()))

    @routes.post("/api/hideout/place")
    def place() -> Response:
        body = parse_body(_PlaceBody)
        return acknowledge(hideout.place(body.player, body.place, body.screen))

    @routes.get("/api/hideout/picture.jpg")
    def picture() -> Response:
        jpeg = hideout.picture()
        if jpeg is None:
            refuse(404, "hideout-no-picture")
        return Response(jpeg, mimetype="image/jpeg")

    return routes

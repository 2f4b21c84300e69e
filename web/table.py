"""The demo's virtual table. These routes show hidden positions, so a real game has none of them.

It stands for the physical table, so it needs no pairing, and answers only on the machine itself.
"""

import ipaddress
from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request
from pydantic import BaseModel, create_model

from web.bodies import parse_body
from web.guard import public
from web.protocols import DemoControls
from web.words import refuse


def table_blueprint(demo_controls: DemoControls) -> Blueprint:
    routes = Blueprint("table", __name__)

    @routes.before_request
    def keep_to_this_machine() -> None:
        if not ipaddress.ip_address(request.remote_addr or "::").is_loopback:
            refuse(403, "error-table-afar")

    @routes.get("/table")
    @public
    def page() -> str:
        return render_template(f"games/{demo_controls.game}/table.html", laid=demo_controls.game)

    @routes.get("/api/table")
    @public
    def layout() -> Response:
        return jsonify(dict(demo_controls.layout()))

    @routes.get("/api/table/picture.jpg")
    @public
    def picture() -> Response:
        response = Response(demo_controls.picture(), mimetype="image/jpeg")
        # A still table is most of the game: the page need not fetch and decode it again.
        response.add_etag()
        response.make_conditional(request)
        return response

    actions = {
        "button": (demo_controls.press, {"hold": bool}),
        "autoplay": (demo_controls.set_autoplay, {"on": bool}),
        **demo_controls.actions(),
    }
    for name, (action, types) in actions.items():
        required: dict[str, Any] = {field: (kind, ...) for field, kind in types.items()}
        view = public(partial(_act, action, create_model(name, **required)))
        routes.add_url_rule(f"/api/table/{name}", name, view, methods=["POST"])

    return routes


def _act(action: Callable[..., None], model: type[BaseModel]) -> Response:
    body = parse_body(model)
    try:
        action(**dict(body))
    except ValueError as error:
        if hasattr(error, "key"):
            raise
        abort(400, str(error))
    return Response(status=204)

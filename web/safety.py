"""What keeps other websites, open in a browser in the same home, away from the referee."""

import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from web.bodies import USUAL, allowance
from web.words import refuse, say

READING_METHODS = {"GET", "HEAD", "OPTIONS"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def protect(app: Flask) -> None:
    """Guard every route of `app`, including those that are added later."""
    app.config["MAX_CONTENT_LENGTH"] = USUAL.max_bytes
    app.before_request(_refuse_foreign_host)
    app.before_request(_refuse_cross_site_change)
    app.before_request(_refuse_odd_body)
    app.after_request(_add_headers)
    app.register_error_handler(HTTPException, _error)
    app.register_error_handler(ValueError, _refusal_as_json)


def _is_own_host(host: str) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return False
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    if name in {"localhost", machine, short, f"{short}.local"}:
        return True
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _refuse_foreign_host() -> None:
    # A website can point its own name at this machine (DNS rebinding), but the name stays in the header.
    if not _is_own_host(request.host):
        refuse(403, "error-host")


def _refuse_cross_site_change() -> None:
    if request.method in READING_METHODS:
        return
    # Browsers send Sec-Fetch-Site to localhost and HTTPS only, so Origin matters on a home network.
    own_origin = f"{request.scheme}://{request.host}"
    if (
        request.headers.get("Origin", own_origin).lower() != own_origin.lower()
        or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    ):
        refuse(403, "error-cross-site")


def _refuse_odd_body() -> None:
    if request.method in READING_METHODS or request.routing_exception:
        return
    allowed = allowance(current_app, request.endpoint)
    # A form cannot send these types, and another site's script needs a permission that is never given.
    if request.mimetype not in allowed.types:
        refuse(415, "error-type", types=", ".join(allowed.types))
    request.max_content_length = allowed.max_bytes
    if (request.content_length or 0) > allowed.max_bytes:
        refuse(413, "error-413")


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _error(error: HTTPException) -> Response:
    stock = error.code in (404, 405, 413, 500) and error.description == type(error).description
    response = _answer(say(f"error-{error.code}") if stock else error.description)
    response.status_code = error.code or 500
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _refusal_as_json(error: ValueError) -> tuple[Response, int]:
    key, facts = getattr(error, "key", None), getattr(error, "facts", None)
    if key is None or facts is None:
        raise error
    return _answer(say(key, **facts)), 400


def _answer(cause: str | None) -> Response:
    """A page for a browser that was sent to the address, and JSON for any script."""
    wants_page = request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html"
    if wants_page and request.method == "GET":
        return Response(render_template("error.html", cause=cause))
    return jsonify(error=cause)

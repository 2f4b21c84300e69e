"""What a request may carry: a little JSON, unless its route says otherwise."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Flask, Response, jsonify, request
from pydantic import BaseModel, ValidationError

from web.words import refuse

# Any website can make a browser send these, with a form.
_FORM_TYPES = {"application/x-www-form-urlencoded", "multipart/form-data", "text/plain"}

_View = TypeVar("_View", bound=Callable[..., Any])
_Body = TypeVar("_Body", bound=BaseModel)


@dataclass(frozen=True)
class Allowance:
    max_bytes: int
    types: tuple[str, ...]


USUAL = Allowance(4096, ("application/json",))


def accepts(max_bytes: int, *types: str) -> Callable[[_View], _View]:
    """Let a route take a larger body, or one of other `types` than JSON. Goes under the route's decorator."""
    if _FORM_TYPES.intersection(types):
        raise ValueError("a route must not accept what another site's form can send")

    def mark(view: _View) -> _View:
        vars(view)["allowance"] = Allowance(max_bytes, types or USUAL.types)
        return view

    return mark


def allowance(app: Flask, endpoint: str | None) -> Allowance:
    return getattr(app.view_functions.get(endpoint or ""), "allowance", USUAL)


def json_object() -> dict[str, Any]:
    try:
        body = request.get_json(silent=True)
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        refuse(400, "error-not-object")
    return body


def acknowledge(carried_out: bool) -> Response:
    """A command that came too late is no error: its sender has the new state by now, or soon will."""
    return Response(status=204) if carried_out else jsonify(stale=True)


def parse_body(model: type[_Body]) -> _Body:
    try:
        return model.model_validate(json_object(), strict=True)
    except ValidationError as error:
        refuse(400, "error-field", name=error.errors()[0]["loc"][0])

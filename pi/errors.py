"""Errors that a user can mend, each told in one line."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class RefereeError(Exception):
    """Its message is one line that names the cause and, where there is one, the remedy."""


def explain(error: "ValidationError") -> str:
    """The first fault, after its dotted key: `setup.corners: is missing`."""
    first = error.errors()[0]
    key = ".".join(map(str, first["loc"]))
    cause = "is missing" if first["type"] == "missing" else first["msg"].removeprefix("Value error, ")
    return f"{key}: {cause}" if key else cause

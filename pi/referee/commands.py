"""Checking what a page sends."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter, ValidationError

from engine.names import is_name, tidy_name
from pi.errors import explain
from pi.referee.inputs import Json
from pi.words import RefusalError

LONGEST_NAME = 20

_Parsed = TypeVar("_Parsed")


def _name(typed: str) -> str:
    """It may be empty."""
    name = tidy_name(typed)
    if name and not is_name(name, LONGEST_NAME):
        raise RefusalError("bad-name", longest=LONGEST_NAME)
    return name


Name = Annotated[str, AfterValidator(_name)]


class RequestModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def parse(schema: TypeAdapter[_Parsed], sent: Json) -> _Parsed:
    try:
        return schema.validate_python(sent)
    except ValidationError as error:
        if isinstance(refusal := error.errors()[0].get("ctx", {}).get("error"), RefusalError):
            raise refusal from None
        raise RefusalError("command-invalid", cause=explain(error)) from error

"""Checking what a page sends."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter, ValidationError

from pi.errors import explain
from pi.referee.inputs import Json
from pi.words import RefusalError

LONGEST_NAME = 20

_Parsed = TypeVar("_Parsed")


def _tidy_name(name: str) -> str:
    name = " ".join(name.split())
    # The joiner of family emoji counts as unprintable.
    if len(name) > LONGEST_NAME or not name.replace("\u200d", "").isprintable():
        raise ValueError(f"a name has at most {LONGEST_NAME} ordinary characters")
    return name


Name = Annotated[str, AfterValidator(_tidy_name)]


class RequestModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def parse(schema: TypeAdapter[_Parsed], sent: Json) -> _Parsed:
    try:
        return schema.validate_python(sent)
    except ValidationError as error:
        raise RefusalError("command-invalid", cause=explain(error)) from error

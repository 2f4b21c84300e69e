"""A game's events as the JSON that the journal and recordings hold."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

_Event = TypeVar("_Event")


class EventFormat(Generic[_Event]):
    """`kinds` has each event's dataclass by its stored name. Only the `optional` fields may be absent.

    Unless it is `strict`, a number may come as text.
    """

    def __init__(
        self, kinds: Mapping[str, type[_Event]], *, optional: Collection[str] = (), strict: bool = False
    ) -> None:
        self.kinds, self._optional, self._strict = kinds, optional, strict
        self._names = {kind: name for name, kind in kinds.items()}
        self._adapters = {name: TypeAdapter(kind) for name, kind in kinds.items()}

    def dump(self, event: _Event) -> dict[str, object]:
        name = self._names[type(event)]
        fields = self._adapters[name].dump_python(event, warnings=False)
        return {"event": name, **json.loads(json.dumps(fields, default=_sorted))}

    def parse(self, stored: Mapping[str, Any]) -> _Event:
        """Raises `ValueError` for anything that is not an event. The rules say whether it can happen."""
        name = stored.get("event") if isinstance(stored, Mapping) else None
        if not isinstance(name, str) or name not in self.kinds:
            raise ValueError(f"an unknown event {name!r}")
        try:
            # Through JSON, since strict pydantic takes no Python list for a tuple or a set.
            event = self._adapters[name].validate_json(json.dumps(dict(stored)), strict=self._strict)
        except ValidationError as error:
            raise ValueError("a damaged event") from error
        if vars(event).keys() - {*stored, *self._optional}:
            raise ValueError("a damaged event")
        return event


def _sorted(members: Iterable[str | None]) -> list[str | None]:
    """A set's own order changes from run to run."""
    return sorted(members, key=lambda member: member or "")

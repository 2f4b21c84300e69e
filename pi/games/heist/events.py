"""Events as JSON. These names are stored, so they never change."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from operator import index
from typing import Any

from engine import (
    Adjusted,
    Event,
    Foul,
    Fouled,
    Froze,
    HandedOver,
    Linked,
    MovedLate,
    Pardoned,
    Picked,
    Place,
    Placed,
    Tapped,
    Undone,
)


def event_json(event: Event) -> dict[str, object]:
    match event:
        case Froze(places, fouls, doubts, crooked, tried):
            return {
                "event": "froze",
                "places": dict(places),
                "fouls": dict(fouls),
                "doubts": {player: _listed(maybe) for player, maybe in doubts.items()},
                "crooked": list(crooked),
                "tried": {player: list(move) for player, move in tried.items()},
            }
        case MovedLate(player, to):
            return {"event": "moved-late", "player": player, "to": to}
        case Placed(player, place, maybe):
            return {"event": "placed", "player": player, "place": place, "doubts": _listed(maybe)}
        case Picked(spot):
            return {"event": "picked", "spot": spot}
        case Fouled(player, foul):
            return {"event": "fouled", "player": player, "foul": foul}
        case Pardoned(player, place, maybe):
            return {"event": "pardoned", "player": player, "place": place, "doubts": _listed(maybe)}
        case Adjusted(player, score, tokens):
            return {"event": "adjusted", "player": player, "score_change": score, "token_change": tokens}
        case Linked(a, b):
            return {"event": "linked", "a": a, "b": b}
        case HandedOver(gardener):
            return {"event": "handed-over", "gardener": gardener}
        case Tapped():
            return {"event": "tapped", **asdict(event)}
        case Undone():
            return {"event": "undone"}


def parse_event(stored: Mapping[str, Any]) -> Event:  # noqa: C901 (a case for each stored name)
    """Raises `ValueError` for anything that `event_json` does not write."""
    try:
        match stored["event"]:
            case "froze":
                return Froze(
                    dict(stored["places"]),
                    {player: Foul(foul) for player, foul in stored["fouls"].items()},
                    {player: frozenset(maybe) for player, maybe in stored["doubts"].items()},
                    tuple(stored["crooked"]),
                    {player: (origin, to) for player, (origin, to) in stored.get("tried", {}).items()},
                )
            case "moved-late":
                return MovedLate(stored["player"], stored.get("to"))
            case "placed":
                return Placed(stored["player"], stored["place"], frozenset(stored["doubts"]))
            case "picked":
                return Picked(stored["spot"])
            case "fouled":
                return Fouled(stored["player"], Foul(stored["foul"]))
            case "pardoned":
                return Pardoned(stored["player"], stored["place"], frozenset(stored["doubts"]))
            case "adjusted":
                return Adjusted(
                    stored["player"], index(stored["score_change"]), index(stored["token_change"])
                )
            case "linked":
                return Linked(stored["a"], stored["b"])
            case "handed-over":
                return HandedOver(stored["gardener"])
            case "tapped":
                facts = (tuple(stored[key]) for key in ("caught", "gnawing", "high_five", "on_path"))
                return Tapped(stored["spot"], *facts)
            case "undone":
                return Undone()
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("a damaged event") from error
    raise ValueError(f"an unknown event {stored['event']!r}")


def _listed(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: place or "")

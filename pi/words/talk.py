"""How much a table wants to hear, and what it has heard already."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum


class Talk(StrEnum):
    BRIEF = "brief"
    USUAL = "usual"
    CHATTY = "chatty"


@dataclass
class Audience:
    """By key: how often a call was `heard` whole in this game, and what was `missed`."""

    talk: Talk = Talk.USUAL
    heard: Counter[str] = field(default_factory=Counter)
    missed: set[str] = field(default_factory=set)

    def needs(self, key: str) -> bool:
        """Whether this is still worth explaining."""
        return self.talk == Talk.CHATTY or (self.talk == Talk.USUAL and not self.heard[key])

    def wants_short(self, key: str) -> bool:
        """What found no room in full is tried in fewer words."""
        return key in self.missed or not self.needs(key)

    def forget(self) -> None:
        self.heard.clear()
        self.missed.clear()

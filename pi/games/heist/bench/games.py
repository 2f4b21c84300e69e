"""Seeded games through the virtual table, counted against what really happened."""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from pi.games import load_game
from pi.games.heist.bench.rig import Pace, Rig, seeded_table
from pi.games.heist.formats import NAME
from pi.games.heist.sim.children import PlayedRound
from pi.games.heist.sim.habits import Habits
from pi.host.host import Host
from pi.referee.calls import CallLog
from pi.storage.journal import Journal

SIZE = (960, 720)
PROMPT_SECONDS = 0.3


@dataclass
class Accuracy:
    """A round is right if every part of its ruling is. `misses` say what went wrong, by seed."""

    games: int = 0
    rounds: int = 0
    right: int = 0
    fouls: int = 0
    false_fouls: int = 0
    questions: int = 0
    lifted_twice: int = 0
    delays: list[float] = field(default_factory=list)
    misses: list[str] = field(default_factory=list)

    @classmethod
    def total(cls, accuracies: Iterable["Accuracy"]) -> "Accuracy":
        total = cls()
        for accuracy in accuracies:
            for name, value in vars(accuracy).items():
                setattr(total, name, getattr(total, name) + value)
        return total

    def count(self, played: PlayedRound, where: str) -> None:
        true, ruled = played.true, played.ruled
        self.rounds += 1
        self.lifted_twice += played.lifted_twice
        self.right += true == ruled
        self.fouls += len(true.fouls)
        self.false_fouls += len(set(ruled.fouls) - set(true.fouls)) if ruled else 0
        if ruled is None:
            self.misses.append(f"{where}: the pick of {true.pick} was not seen")
        elif ruled != true:
            key = next(key for key in vars(true) if getattr(true, key) != getattr(ruled, key))
            self.misses.append(f"{where}: {key} {getattr(true, key)}, ruled {getattr(ruled, key)}")

    def figures(self) -> dict[str, object]:
        counts = {name: value for name, value in vars(self).items() if name != "delays"}
        delays = np.percentile(self.delays or [0], [50, 95, 100]) * 1000
        return {
            **counts,
            "verdicts": len(self.delays),
            "verdicts_prompt": sum(delay < PROMPT_SECONDS + 1e-6 for delay in self.delays),
            "verdict_ms": dict(zip(("median", "p95", "worst"), map(round, delays), strict=True)),
        }


def play_game(
    seed: int,
    pace: Pace,
    size: tuple[int, int] = SIZE,
    record_to: Path | None = None,
    *,
    untidy: bool = False,
    sketched: bool = False,
    habits: Habits | None = None,
) -> Accuracy:
    cv2.setNumThreads(1)
    table, config = seeded_table(seed, size, untidy=untidy, sketched=sketched)
    with tempfile.TemporaryDirectory() as folder, Journal(Path(folder) / "bench.sqlite") as journal:
        host = Host(journal, [load_game(NAME)], CallLog(), record_to=record_to)
        host.start(config)
        rig, referee = Rig(table, host, pace, seed, sketched=sketched), host.referee
        children = rig.play(habits)
        host.stop()
    assert referee is not None
    accuracy = Accuracy(games=int(referee.over), questions=referee.context.questions, delays=rig.delays)
    for number, played in enumerate(children.rounds, 1):
        accuracy.count(
            played,
            f"seed {seed}, round {number}" + (f" ({played.mishap.name.lower()})" if played.mishap else ""),
        )
    return accuracy

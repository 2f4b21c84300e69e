"""Children who play Master Fox at the virtual table, by listening to the referee."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from engine.fox import BAG_LIMIT, LOOT, SUPPLY, TRICKS, Game, Stole
from pi.games.fox.referee import FoxReferee
from pi.games.fox.sim.table import FoxTable
from pi.referee.inputs import Gesture

SEARCH_SECONDS = 4.0
# The camera gets this long to make sense of the table before anyone touches it again.
PATIENCE_SECONDS = 2.5
# Chances, for each bag.
FINDS, MISTAKES, TAKES_TRICK = 0.85, 0.5, 0.55


@dataclass(frozen=True)
class Habits:
    """Chances, for each press: of a second one at once, of one during speech, and of never pressing again."""

    double_press: float = 0.3
    impatient_press: float = 0.3
    give_up: float = 0.05


ATTENTIVE = Habits(0, 0, 0)


class Children:
    """`press` presses the button. The `sheets` of each step say which sheet of the table is whose."""

    def __init__(
        self, table: FoxTable, press: Callable[[], None], seed: int = 0, habits: Habits = ATTENTIVE
    ) -> None:
        self._habits, self._slips = habits, random.Random(f"slips {seed}")
        self._again_at: float | None = None
        self._given_up = self._will_interrupt = False
        self._table, self._press, self._rng = table, press, random.Random(f"thieves {seed}")
        self._busy_until = 0.0

    def step(self, referee: FoxReferee, sheets: Mapping[str, str], now: float) -> None:
        """Do the next thing, once the referee has finished speaking or been cut short."""
        if self._again_at is not None and now >= self._again_at:
            self._again_at = None
            self._press()
        if now < self._busy_until or referee.paused or referee.over:
            return
        if referee.context.talking:
            if self._will_interrupt and referee.interpret(Gesture.PRESS, now) == Gesture.SKIP:
                self._will_interrupt, self._busy_until = False, now + PATIENCE_SECONDS
                self._press()
        elif referee.phase.shown_as != "search" or referee.phase.waited >= SEARCH_SECONDS:
            self.act(referee, sheets, now)

    def act(self, referee: FoxReferee, sheets: Mapping[str, str], now: float) -> None:
        phase, table, done = referee.phase.shown_as, self._table, now
        laid = any(table.bags.values())
        if phase in ("ready", "mission") and laid:
            done = table.clear(now)
        elif (phase == "bags" or (phase == "search" and self._given_up)) and not laid:
            done = self._empty_bags(referee.game, sheets, now)
        elif phase == "bags" and referee.phase.question:
            done = max(table.put(sheet, bag[:BAG_LIMIT], now) for sheet, bag in table.bags.items())
        elif phase == "theft" and (theft := self._theft(referee.game, sheets)):
            done = table.move(theft.piece, sheets[theft.victim], sheets[theft.thief], now)
        elif not self._given_up:
            self._use_button(now, may_give_up=phase in ("ready", "mission", "search"))
        elif phase in ("agree", "theft") and (phase == "theft" or not referee.context.buttonless):
            done = table.clear(now)
        elif phase == "mission" and not referee.context.buttonless:
            done = self._empty_bags(referee.game, sheets, now)
        self._busy_until = done + PATIENCE_SECONDS

    def _use_button(self, now: float, *, may_give_up: bool) -> None:
        habits, slips = self._habits, self._slips
        self._press()
        self._again_at = now + slips.uniform(0.2, 0.7) if slips.random() < habits.double_press else None
        self._given_up = may_give_up and slips.random() < habits.give_up
        self._will_interrupt = not self._given_up and slips.random() < habits.impatient_press

    def _empty_bags(self, game: Game, sheets: Mapping[str, str], now: float) -> float:
        return max(self._table.put(sheets[who], bag, now) for who, bag in self._search(game).items())

    def _search(self, game: Game) -> dict[str, list[str]]:
        """Whoever shouts STOP has the whole mission. The others may have less, or something else."""
        rng, players = self._rng, game.setup.players
        box = Counter({kind: SUPPLY[kind] for kind in game.kinds_in_play})
        bags: dict[str, list[str]] = {}
        for player in rng.sample(players, len(players)):
            wanted = [kind for kind in game.mission if not bags or rng.random() < FINDS]
            if len(wanted) < len(game.mission) and rng.random() < MISTAKES:
                wanted.append(rng.choice(LOOT))
            if (tricks := [trick for trick in TRICKS if box[trick]]) and rng.random() < TAKES_TRICK:
                wanted.append(rng.choice(tricks))
            taken = Counter(wanted) & box
            bags[player], box = list(taken.elements()), box - taken
        return bags

    def _theft(self, game: Game, sheets: Mapping[str, str]) -> Stole | None:
        """The most profitable one, unless the sheets no longer show the bags."""
        if any(self._table.bags[sheets[who]] != tuple(sorted(bag)) for who, bag in game.bags.items()):
            return None
        return max(game.legal_thefts, key=lambda theft: game.after(theft).score(theft.thief).total)

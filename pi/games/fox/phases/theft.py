"""A snake's turn."""

from engine.fox import Spared, Stole
from pi.games.fox import calls
from pi.games.fox.context import Context, Next, Phase
from pi.games.fox.phases import between, undo
from pi.games.fox.votes import Sheets
from pi.referee.phase import Confirm

# After a press, the hand that moved a piece has this long to leave.
HAND_SECONDS = 4.0
# A piece on its way from one sheet to another is no mistake.
MISTAKE_SECONDS = 3.0


def settle_theft(context: Context, choice: Stole | Spared) -> Next:
    context.apply(choice)
    context.hush()
    if isinstance(choice, Stole):
        context.announce([calls.theft(context.words, choice)])
    else:
        context.say("fox-spared", choice.thief)
    return between.go_on(context)


class Theft(Phase):
    """A theft that was `taken_back` still lies on the table, and counts only if it is made anew."""

    name = "theft"
    needs_sheets = True

    def __init__(self, context: Context, taken_back: Stole | None = None) -> None:
        super().__init__(context)
        assert context.game.thief is not None
        self._spared = Spared(context.game.thief)
        self._taken_back = taken_back
        # Where a bag was tapped in, the camera may never have agreed with it.
        self._before = context.sheets()
        self._pressed_at: float | None = None
        self.ask(context.line("fox-ask-theft-tap" if context.blind else "fox-ask-theft", self._spared.thief))

    def press(self) -> None:
        """A child may press to say "done" as well as "nothing", so the camera looks first."""
        if self._pressed_at is None:
            self._pressed_at = self.context.now

    def hold(self) -> Next | None:
        self._pressed_at = None
        return undo.offer_undo(self)

    def step(self) -> Next | None:
        context = self.context
        if sheets := context.sheets(self.since):
            seen = self._theft_in(sheets)
            if seen and seen != self._taken_back:
                return settle_theft(context, seen)
            self._taken_back = seen
        if self._pressed_at is not None:
            return self._decline(self._pressed_at)
        sheets = context.sheets(self.since, MISTAKE_SECONDS)
        if sheets and not self._untouched(sheets) and self.once(tuple(sheets.values())):
            unsure = [player for player, bag in sheets.items() if bag is None]
            context.say(*(context.remedy(unsure) if unsure else ["fox-bad-theft"]))
        self.remind("fox-theft-reminder")
        return None

    def _decline(self, pressed_at: float) -> Next | None:
        context, sheets = self.context, self.context.sheets(pressed_at)
        if context.blind or (sheets and self._untouched(sheets)):
            return settle_theft(context, self._spared)
        if sheets is None and context.now - pressed_at < HAND_SECONDS:
            return None
        self._pressed_at = None
        return Confirm(self, "fox-ask-no-theft", lambda: settle_theft(context, self._spared))

    def _untouched(self, sheets: Sheets) -> bool:
        return sheets in (self._before, self.context.game.bags)

    def _theft_in(self, sheets: Sheets) -> Stole | None:
        """Only the two sheets concerned must show it: another may be unreadable."""
        game = self.context.game
        for theft in game.legal_thefts:
            bags = game.after(theft).bags
            if all(sheets[player] == bags[player] for player in (theft.thief, theft.victim)):
                return theft
        return None

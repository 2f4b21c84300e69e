"""Past games, as the page lists and exports them."""

import csv
import io
import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from pi.referee.game import Box, Story
from pi.referee.inputs import Json
from pi.storage.journal import Journal, SavedGame
from pi.words import RefusalError

log = logging.getLogger(__name__)

EXPORT_FORMAT = 1
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Archive:
    def __init__(self, journal: Journal, boxes: Mapping[str, Box]) -> None:
        self._journal, self._boxes = journal, boxes
        # Telling a game takes a small Pi a good part of a second. One that goes on gets a new key.
        self._summaries: dict[tuple[int, int], Json] = {}

    def games(self) -> Json:
        """Newest first, and each player's wins, most first."""
        games = list(self._listed())
        wins = Counter({player["name"]: 0 for game in games for player in game["players"]})
        wins.update(name for game in games for name in game["winners"])
        return {"games": games, "wins": [{"name": name, "wins": won} for name, won in wins.most_common()]}

    def game(self, game_id: int) -> Json:
        for saved, story in self._stories(self._journal.games(only=game_id)):
            return {**_summary(saved, story), **story.detail()}
        raise RefusalError("game-unknown")

    def last(self, game: str) -> SavedGame | None:
        of_that_kind = (saved for saved in self._journal.games() if saved.header.get("game") == game)
        return next((saved for saved, _ in self._stories(of_that_kind)), None)

    def as_json(self) -> bytes:
        stories = self._stories(self._journal.games())
        games = [{**_summary(saved, story), **story.detail()} for saved, story in stories]
        return json.dumps({"format": EXPORT_FORMAT, "games": games}, ensure_ascii=False, indent=1).encode()

    def as_csv(self) -> bytes:
        """A row for each player of each game. The byte order mark tells spreadsheets that it is UTF-8."""
        text = io.StringIO()
        rows = csv.writer(text)
        rows.writerow(["id", "started", "game", "finished", "player", "score", "won"])
        for saved, story in self._stories(self._journal.games()):
            for name, score in story.scores.items():
                # A spreadsheet would run a name that looks like a formula.
                shown = f"'{name}" if name.startswith(_FORMULA_STARTS) else name
                won = int(name in story.winners)
                rows.writerow(
                    [saved.id, saved.started, saved.header["game"], int(story.over), shown, score, won]
                )
        return text.getvalue().encode("utf-8-sig")

    def _listed(self) -> Iterator[Json]:
        for saved in self._journal.games():
            key = saved.id, len(saved.events)
            if key not in self._summaries:
                for told in self._stories([saved]):
                    self._summaries[key] = _summary(*told)
            if key in self._summaries:
                yield self._summaries[key]

    def _stories(self, games: Iterable[SavedGame]) -> Iterator[tuple[SavedGame, Story]]:
        for saved in games:
            try:
                yield saved, self._boxes[saved.header["game"]].story(saved.header, saved.events)
            except (ValueError, KeyError, TypeError) as error:
                log.warning("Game %d cannot be read, and is left out (%s)", saved.id, error)


def _summary(saved: SavedGame, story: Story) -> Json:
    return {
        "id": saved.id,
        "started": saved.started,
        "game": saved.header["game"],
        "finished": story.over,
        "players": [{"name": name, "score": score} for name, score in story.scores.items()],
        "winners": list(story.winners),
        "unnamed": dict(story.unnamed),
    }

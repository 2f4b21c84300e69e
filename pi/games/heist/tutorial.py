"""The rules that have come to matter, most pressing first. Like the calls, they go by the public view."""

from collections.abc import Iterator

from engine import Mode, PublicView, Variant
from pi.audio.phrases import Line, Phrases


def before_chant(words: Phrases, view: PublicView) -> Iterator[Line]:
    rounds, setup = view.rounds, view.setup
    has_earned = any(result.earned for result in rounds)
    # By now a raccoon could be in the front row, whether or not one is.
    near_path = view.round > len(setup.board.rows)
    rules = {
        "rule-intro": not rounds,
        "rule-markers": view.round == 1 and bool(rounds),
        "rule-move": view.round > 1,
        "rule-caught": any(result.caught for result in rounds),
        "rule-path": near_path,
        "rule-aim": True,
        "rule-count": True,
        "rule-enter": True,
        "rule-freeze": True,
        "rule-window": setup.mode == Mode.TURNS,
        "rule-bench": Variant.WOBBLY_BENCHES in setup.variants,
        # A quick gardener leaves no room for these before the pick.
        "rule-pick": bool(rounds),
        "rule-food": any(result.clues.gnawing for result in rounds),
        "rule-gnaw": any(result.clues.gnawing for result in rounds),
        "rule-high-five": any(result.clues.high_five for result in rounds),
        "rule-solo": setup.solo and bool(rounds),
        "rule-tokens": has_earned,
        "rule-shift": has_earned,
        "rule-points": has_earned,
        "rule-path-ends": near_path,
        "rule-team": setup.mode == Mode.TEAM and not setup.solo and bool(rounds),
    }
    yield from (words.line(key) for key, matters in rules.items() if matters)
    yield words.line("rule-win", points=words.counted("points", setup.finish_line + 1))


def before_pick(words: Phrases, view: PublicView) -> Iterator[Line]:
    yield words.line("rule-pick")
    # Without a camera, nobody tells the referee who is behind a yellow spot.
    if view.gnawing or not view.setup.board.yellow:
        yield from map(words.line, ("rule-food", "rule-gnaw"))
    if view.high_five:
        yield words.line("rule-high-five")
    if view.setup.mode == Mode.TURNS and view.rounds:
        yield words.line("rule-clues")

"""Seeded games by a table that goes by its own count, and a camera that errs in one way now and then."""

from dataclasses import dataclass, replace
from random import Random

from engine import PATH, PIECES, Game, MovedLate, Picked
from pi.games.heist.options import Options
from pi.games.heist.referee import HeistReferee
from pi.referee.context import Services
from pi.referee.inputs import Gesture, TimedReading
from pi.vision.heist.reading import HeistReading
from pi.vision.reading import UNSURE, Trouble
from tests.engine.heist.garden import SPOTS, setup

PLAYERS = ("yellow blue", "blue pink orange", "pink yellow orange blue", "blue grey yellow pink orange")
HAND = HeistReading(clear=False)
FRAME_SECONDS = 0.2


@dataclass
class Views:
    """What the camera shows of one round. `late` is the view after any late move."""

    freeze: HeistReading
    late: HeistReading
    pick: HeistReading
    after: HeistReading


def play(seed, rounds, foul_rate):
    """The true game, and each round's views."""
    dice = Random(seed)
    game, shown = Game.start(setup(PLAYERS[seed % len(PLAYERS)], finish_line=999)), []
    for _ in range(rounds):
        moves = {player: _move(game, player, dice, foul_rate) for player in game.raccoons}
        freeze = late = _view(game, moves)
        game = game.after(game.judge(moves))
        hiding = [player for player, place in game.places.items() if place != PATH]
        if hiding and dice.random() < foul_rate:
            player = dice.choice(hiding)
            moves[player] = dice.choice([spot for spot in SPOTS if spot != moves[player]])
            game, late = game.after(MovedLate(player)), _view(game, moves)
        spot = dice.choice([moves[dice.choice(hiding)] if hiding else "A1", *dice.sample(SPOTS, 2)])
        pick = dice.choice([replace(late, lifted=(spot,)), replace(HAND, lifted=(spot,))])
        game = game.after(Picked(spot))
        shown.append(Views(freeze, late, pick, _view(game, game.places)))
    return game, shown


def referee(game, shown, *, continuous):
    """Show the views to a referee. Nobody answers it, or does as it says."""
    judge, frames = HeistReferee(Options(game.setup, 3.0), Services(continuous=continuous)), 0

    def show(reading, seconds):
        nonlocal frames
        for _ in range(round(seconds / FRAME_SECONDS)):
            frames += 1
            judge.handle(TimedReading(reading, frames * FRAME_SECONDS), frames * FRAME_SECONDS)

    show(_view(game, {}), 1)
    for views in shown:
        judge.handle(Gesture.CLOSE, frames * FRAME_SECONDS)
        show(HAND, 3)
        judge.handle(Gesture.OPEN, frames * FRAME_SECONDS)
        for reading, seconds in ((views.freeze, 1.6), (views.late, 1), (views.pick, 1), (views.after, 2)):
            show(reading, seconds)
            show(HAND, 0 if reading is views.after else 0.4)
    judge.handle(Gesture.CLOSE, frames * FRAME_SECONDS)
    return judge


def missed_lift(views, dice):
    views.pick = replace(views.pick, lifted=())


def false_lift(views, dice):
    views.late = replace(views.late, lifted=(dice.choice(SPOTS),))


def dark(views, dice):
    _spoil(views, _stretch(dice), lambda reading: HeistReading(clear=False, trouble=Trouble.DARK))


def unsure(views, dice):
    pieces, guessing = dice.sample(PIECES, dice.choice((1, 4))), dice.random() < 0.5

    def blur(reading):
        guesses = {p: (at,) for p in pieces if guessing and (at := reading.raccoons.get(p))}
        return replace(
            reading, raccoons={**reading.raccoons, **dict.fromkeys(pieces, UNSURE)}, guesses=guesses
        )

    _spoil(views, _stretch(dice), blur)


def card(views, dice):
    covered = tuple(dice.sample(SPOTS, 3))

    def cover(reading):
        unseen = [piece for piece, place in reading.raccoons.items() if place in (None, *covered)]
        raccoons = {**reading.raccoons, **dict.fromkeys(unseen, UNSURE)}
        return replace(reading, raccoons=raccoons, guesses=dict.fromkeys(unseen, covered), covered=covered)

    _spoil(views, _stretch(dice), cover)


def vanished(views, dice):
    """A raccoon that is past the back row is read as absent."""
    deep = [piece for piece, place in views.freeze.raccoons.items() if place and place[0] != "A"]
    if deep:
        gone = {dice.choice(deep): None}
        _spoil(views, _stretch(dice), lambda reading: replace(reading, raccoons={**reading.raccoons, **gone}))


def elsewhere(views, dice):
    """A raccoon is read at the wrong spot once the round is over."""
    if standing := [piece for piece, place in views.after.raccoons.items() if place]:
        wrong = {dice.choice(standing): dice.choice(SPOTS)}
        views.after = replace(views.after, raccoons={**views.after.raccoons, **wrong})


ERRORS = (missed_lift, false_lift, dark, unsure, card, vanished, elsewhere)


def _stretch(dice):
    first = dice.randrange(4)
    return ("freeze", "late", "pick", "after")[first : dice.randint(first + 1, 4)]


def _spoil(views, names, change):
    for name in names:
        reading = getattr(views, name)
        changed = change(reading)
        setattr(views, name, changed if reading.clear or changed.trouble else reading)


def _move(game, player, dice, foul_rate):
    legal = game.legal_moves(player)
    if dice.random() < foul_rate:
        return dice.choice([spot for spot in SPOTS if spot not in legal])
    return dice.choice([*legal, *legal[-2:], *legal[-2:]])


def _view(game, places):
    return HeistReading(
        True, {**dict.fromkeys(PIECES), **{game.piece(p): place for p, place in places.items()}}
    )

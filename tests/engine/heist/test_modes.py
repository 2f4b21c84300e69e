from dataclasses import replace
from itertools import accumulate

import pytest

from engine import (
    PATH,
    ROBOT,
    Adjusted,
    Froze,
    Game,
    History,
    InvalidError,
    Mode,
    Picked,
    Setup,
    Undone,
    public_view,
)
from engine.heist.robot.levels import Level
from engine.heist.robot.playtest import ROUND_SECONDS, SHIFT_SECONDS, Figures
from engine.heist.routes import shifts
from engine.heist.setup import finish_line_for
from pi.games.heist.playtest import playtest, standard_setup
from tests.engine.heist.garden import BOARD, play


def against_robot(raccoons, mode, finish_line=18):
    return Setup(BOARD, (ROBOT, *raccoons.split()), finish_line, mode=mode)


def at_the_house(mode):
    game = Game.start(against_robot("blue orange pink", mode))
    tokens = {ROBOT: 2, "blue": 1, "orange": 0, "pink": 3}
    return replace(
        game, scores=dict.fromkeys(tokens, 0), tokens=tokens, places={"blue": "D1", "orange": "D2"}
    )


def test_a_team_pools_its_tokens_and_has_the_trash_can_once():
    game = play(at_the_house(Mode.TEAM), "A1", blue=PATH, orange=PATH, pink="A3")
    assert game.scores == {ROBOT: 2, "blue": 7, "orange": 7, "pink": 7}
    assert (game.shift, public_view(game).gardener) == (2, ROBOT)


def test_in_a_race_everyone_scores_alone_and_the_robot_stays_gardener():
    game = play(at_the_house(Mode.RACE), "A1", blue=PATH, orange=PATH, pink="A3")
    assert game.scores == {ROBOT: 2, "blue": 4, "orange": 3, "pink": 3}
    assert (game.gardener, game.raccoons) == (ROBOT, ("blue", "orange", "pink"))


def test_a_lone_raccoon_gets_one_token_for_each_round_that_it_stays_hidden():
    game = Game.start(against_robot("pink", Mode.TEAM))
    for pick, place, tokens in [("A5", "A1", 1), ("A5", "A2", 2), ("B1", "B1", 2), ("A5", "C1", 2)]:
        game = play(game, pick, pink=place)
        assert game.tokens["pink"] == tokens


def test_a_team_wins_together_and_the_robot_loses_a_tie():
    game = replace(at_the_house(Mode.TEAM), scores={ROBOT: 18, "blue": 0, "orange": 0, "pink": 0})
    game = game.after(Adjusted(ROBOT, 1))
    assert game.winners == (ROBOT,)
    assert game.after(Adjusted("pink", 19)).winners == ("blue", "orange", "pink")


def test_a_head_start_shrinks_with_the_finish_line():
    everyone = "blue orange yellow pink"
    starts = [Game.start(against_robot(everyone, Mode.TEAM, line)).scores[ROBOT] for line in (18, 9, 0)]
    assert starts == [8, 4, 0]
    assert Game.start(against_robot("blue pink", Mode.RACE)).scores == {ROBOT: 0, "blue": 10, "pink": 10}


def test_a_shift_against_the_robot_is_replayed_and_undone():
    setup, events = against_robot("pink", Mode.TEAM), [Froze({"pink": PATH}), Picked("A1")]
    assert [shift.gardener for shift in shifts(setup, events)] == [ROBOT]
    assert History.of(setup, [*events, Undone(), Undone()]).game == Game.start(setup)


@pytest.mark.parametrize(
    ("players", "mode", "message"),
    [
        ("robot blue", Mode.TURNS, "only in the modes"),
        ("blue pink", Mode.TEAM, "needs 'robot'"),
        ("robot", Mode.TEAM, "2 to 5"),
        ("robot blue orange yellow grey", Mode.RACE, "no piece"),
        ("robot blue", "chase", "not a mode"),
    ],
)
def test_seats_must_fit_the_mode(players, mode, message):
    with pytest.raises(InvalidError, match=message):
        Setup(BOARD, tuple(players.split()), 10, mode=mode)


@pytest.mark.parametrize("players", [1, 6])
def test_there_is_no_finish_line_for_other_counts(players):
    with pytest.raises(InvalidError):
        finish_line_for(players)


def minutes_to_cross(game, line):
    seconds = accumulate(ROUND_SECONDS + SHIFT_SECONDS * result.ended_shift for result in game.rounds)
    scores = dict.fromkeys(game.scores, 0)
    for result, elapsed in zip(game.rounds, seconds, strict=True):
        if result.ended_shift:
            scores = {player: score + result.points((player,)) for player, score in scores.items()}
        if max(scores.values()) > line:
            return elapsed / 60
    raise AssertionError("the game was too short")


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_finish_line_is_the_one_nearest_to_a_game_of_17_and_a_half_minutes(players):
    setup = replace(standard_setup(players, Mode.TURNS), finish_line=finish_line_for(players) + 1)
    games = list(playtest(setup, Level.WATCHFUL, seed=0).games(80))
    lines = range(setup.finish_line + 1)
    minutes = [sum(minutes_to_cross(game, line) for game in games) / len(games) for line in lines]
    assert min(lines, key=lambda line: abs(minutes[line] - 17.5)) == finish_line_for(players)
    assert 15 <= minutes[finish_line_for(players)] <= 20


@pytest.mark.parametrize(
    ("mode", "players"), [*((Mode.TEAM, count) for count in (2, 3, 4, 5)), (Mode.RACE, 4)]
)
def test_the_watchful_robot_wins_its_fair_share(mode, players):
    setup = standard_setup(players, mode)
    figures = Figures.of(playtest(setup, Level.WATCHFUL, seed=0).games(50))
    assert figures.robot_wins == pytest.approx(1 / 2 if mode == Mode.TEAM else 1 / players, abs=0.17)

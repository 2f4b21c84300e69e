import json
from dataclasses import replace

import pytest

from engine import (
    PATH,
    Adjusted,
    Foul,
    Fouled,
    Froze,
    HandedOver,
    History,
    InvalidError,
    Linked,
    MovedLate,
    OutOfTurnError,
    Pardoned,
    Picked,
    Placed,
    Undone,
    public_view,
)
from engine.heist.routes import Move, shifts
from pi.games.heist.formats import event_json, parse_event
from tests.engine.heist.garden import play, setup, start


def frozen(**places):
    """The second round, in which blue set off from A1 and pink from A3."""
    game = play(start("yellow blue pink"), "A5", blue="A1", pink="A3")
    return game.after(game.judge(places))


def test_an_adjustment_never_goes_below_zero():
    game = start().after(Adjusted("blue", 3, 2)).after(Adjusted("blue", -1, -5)).after(Adjusted("pink", -1))
    assert (game.scores["blue"], game.tokens["blue"], game.scores["pink"]) == (2, 0, 0)


def test_an_adjustment_ends_and_reopens_the_game():
    game = frozen(blue="B1", pink="B2")
    over = game.after(Adjusted("yellow", 13))
    assert over.winners == ("yellow",)
    assert over.after(Adjusted("yellow", -13)) == game


def test_five_adjusted_tokens_end_the_shift_only_at_the_pick():
    game = start("yellow blue").after(Adjusted("blue", token_change=5))
    assert game.shift == 1
    game = play(game, "A5", blue="A1")
    assert (game.shift, game.scores["blue"]) == (2, 5)


def test_a_pardoned_raccoon_plays_on():
    game = frozen(blue="B4", pink="B2").after(Pardoned("blue", "B4"))
    assert (game.fouls, game.tried, game.gnawing) == ({}, {}, ("blue",))
    assert game.after(Picked("A1")).tokens["blue"] == 1


def test_a_pardoned_late_mover_is_not_caught_where_it_was_first_read():
    game = frozen(blue="B1", pink="B2").after(MovedLate("blue", "A2"))
    game = game.after(Pardoned("blue", "A2", frozenset({"A1"})))
    assert (game.origins("blue"), game.after(Picked("B1")).rounds[-1].caught) == ({"A1", "A2"}, ())


@pytest.mark.parametrize(
    ("foul", "tried", "caught"), [(Foul.JUMPED, ("A1", "A2"), ()), (Foul.MOVED_LATE, ("A2", None), ("blue",))]
)
def test_people_call_a_foul(foul, tried, caught):
    game = frozen(blue="A2", pink="B2").after(Fouled("blue", foul))
    assert (game.fouls, game.tried, game.gnawing) == ({"blue": foul}, {"blue": tried}, ())
    assert game.after(Picked("A2")).rounds[-1].caught == caught


def test_fouled_moves_are_kept_secret_until_the_pick():
    game = frozen(blue="C1", pink="B2").after(MovedLate("pink", "B3"))
    assert game.tried == {"blue": ("A1", "C1"), "pink": ("B2", "B3")}
    assert "tried" not in vars(public_view(game))
    assert game.after(Picked(None)).tried == {}


def test_an_excused_move_is_not_kept_as_tried():
    game = start("yellow blue")
    assert game.after(replace(game.judge({"blue": "C1"}), places={"blue": "C1"}, fouls={})).tried == {}


@pytest.mark.parametrize(
    "event", [Adjusted("blue", 20, 1), Pardoned("blue", "C1"), Fouled("pink", Foul.STAYED)]
)
def test_a_correction_is_one_step_of_undo(event):
    history = History(frozen(blue="C1", pink="B2"))
    assert history.after(event) != history
    assert history.after(event).after(Undone()) == history


def test_a_new_stone_path_outlasts_undo_and_the_shift():
    events = [Froze({"blue": "B2"}), Picked(None), Froze({"blue": PATH}), Linked("B3", "B2"), Undone()]
    history = History.of(setup("yellow blue"), events)
    assert history.game.judge({"blue": "B3"}).fouls == {}
    later = history.after(Froze({"blue": PATH})).after(Picked(None)).game
    assert (later.shift, "B3" in later.setup.board.moves("B2")) == (2, True)


@pytest.mark.parametrize(
    "event",
    [
        Adjusted("orange", 1),
        Linked("A1", "A1"),
        Linked("A1", PATH),
        Pardoned("blue", "Z9"),
        Pardoned("yellow", "A1"),
        Fouled("pink", "rude"),
        Fouled("yellow", Foul.LEFT),
        MovedLate("pink", "Z9"),
    ],
)
def test_a_correction_that_cannot_exist_is_refused(event):
    with pytest.raises(InvalidError):
        frozen(blue="C1", pink="B2").after(event)


def test_a_correction_out_of_turn_is_refused():
    waiting = frozen(blue="C1", pink="B2")
    between = waiting.after(Picked(None))
    for game, event in [
        (waiting, Pardoned("pink", "B2")),
        (waiting, Fouled("blue", Foul.LEFT)),
        (between, Pardoned("blue", "C1")),
        (between, Fouled("pink", Foul.LEFT)),
    ]:
        with pytest.raises(OutOfTurnError):
            game.after(event)


def test_only_finished_shifts_show_their_routes():
    table = setup("yellow blue pink")
    events = [
        Froze({"blue": "D1"}, {"pink": Foul.TOO_FAR}, tried={"pink": (None, "B2")}),
        Picked("D1"),
        Undone(),
        Picked("A1"),
        Froze({"blue": PATH, "pink": "A3"}),
        Placed("pink", "A4"),
        Picked("A4"),
    ]
    assert shifts(table, events[:-1]) == shifts(table, [*events, Undone()]) == ()
    (shift,) = shifts(table, [*events, Froze({"yellow": "A1", "pink": "A2"}), Picked("A5")])
    assert (shift.number, shift.gardener) == (1, "yellow")
    assert [(step.moves, step.pick, step.caught) for step in shift.rounds] == [
        ({"blue": Move(None, "D1"), "pink": Move(None, "B2", Foul.TOO_FAR)}, "A1", ()),
        ({"blue": Move("D1", PATH), "pink": Move(None, "A4")}, "A4", ("pink",)),
    ]


@pytest.mark.parametrize(
    "event",
    [
        Froze({"blue": "A1"}, {"pink": Foul.TOO_FAR}, tried={"pink": (None, "B2")}),
        MovedLate("blue", "A2"),
        Adjusted("blue", -2, 1),
        Pardoned("blue", None, frozenset({None, "A1"})),
        Fouled("blue", Foul.STAYED),
        Linked("B2", "B3"),
    ],
)
def test_corrections_are_stored_and_read_back(event):
    assert parse_event(json.loads(json.dumps(event_json(event)))) == event


def test_events_stored_without_their_optional_parts_are_read():
    assert parse_event({"event": "moved-late", "player": "blue"}) == MovedLate("blue")
    assert parse_event({"event": "froze", "places": {}, "fouls": {}, "doubts": {}, "crooked": []}) == Froze(
        {}
    )


def test_an_adjustment_that_is_no_number_is_damaged():
    with pytest.raises(ValueError, match="damaged"):
        parse_event({"event": "adjusted", "player": "blue", "score_change": "2", "token_change": 0})


def test_a_hand_over_scores_the_tokens_and_starts_that_players_shift():
    game = play(start(), "A1", blue="A2", orange="A1", pink="A3").after(HandedOver("orange"))
    assert (game.gardener, game.round, game.places, game.rounds[-1].ended_shift) == ("orange", 1, {}, True)
    assert game.scores == {"yellow": 1, "blue": 1, "orange": 0, "pink": 0}
    with pytest.raises(InvalidError):
        game.after(HandedOver("orange"))
    with pytest.raises(OutOfTurnError):
        game.after(game.judge({})).after(HandedOver("pink"))


def test_a_shift_that_a_hand_over_skips_has_no_routes():
    game = start()
    events = [game.judge({"blue": "A2"}), Picked("A1"), HandedOver("pink")]
    assert [shift.gardener for shift in shifts(game.setup, events)] == ["yellow"]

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
    Overruled,
    Pardoned,
    Picked,
    Placed,
    Repicked,
    Tapped,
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


def test_an_adjustment_ends_and_reopens_the_game_between_shifts():
    over = start().after(Adjusted("yellow", 13))
    assert over.winners == ("yellow",)
    assert over.after(Adjusted("yellow", -13)) == start()


def test_a_score_adjusted_past_the_line_wins_only_if_it_leads_when_the_shift_ends():
    game = frozen(blue="B1", pink="B2").after(Adjusted("yellow", 13)).after(Adjusted("pink", 10, 4))
    assert game.winners == game.after(Picked(None)).winners == ()
    assert game.after(Tapped(gnawing=("pink",))).winners == ("pink",)


def tapped_in(*events, **told):
    """A round with High Five and no camera, in which `events` came before the result."""
    game = start(variants=["high-five"])
    return History.of(game.setup, [game.judge({}), *events, Tapped(**told)]).game


def test_a_high_five_takes_a_partner_who_is_neither_fouled_nor_caught():
    pair, foul = ("blue", "pink"), Fouled("blue", Foul.JUMPED)
    assert tapped_in(foul, high_five=pair).rounds[-1].earned == {}
    assert tapped_in(high_five=pair, caught=("blue",)).rounds[-1].earned == {"yellow": 1}
    assert tapped_in(foul, high_five=(*pair, "orange")).rounds[-1].earned == {"orange": 1, "pink": 1}


def test_a_round_that_the_first_release_stored_keeps_its_score():
    told = {"spot": None, "caught": ["blue"], "gnawing": [], "high_five": ["blue", "pink"], "on_path": []}
    old = parse_event({"event": "tapped", **told})
    assert tapped_in(**vars(old)).rounds[-1].earned == {"yellow": 1, "pink": 1}


def test_a_late_mover_can_be_tapped_in_as_caught():
    assert tapped_in(Fouled("blue", Foul.MOVED_LATE), caught=("blue",)).rounds[-1].caught == ("blue",)


@pytest.mark.parametrize(
    "told",
    [{"gnawing": ("blue",)}, {"on_path": ("blue",)}, {"caught": ("blue",)}, {"high_five": ("blue", "pink")}],
)
def test_an_overruled_raccoon_gets_what_was_tapped_for_it(told):
    fouled = tapped_in(Fouled("blue", Foul.JUMPED), **told)
    assert fouled.after(Overruled("blue", None)).rounds == tapped_in(**told).rounds != fouled.rounds


def test_a_tapped_round_keeps_its_nibbles_when_the_pick_is_changed():
    game = tapped_in(spot="A1", gnawing=("blue",), caught=("pink",))
    changed = game.after(Repicked("A2"))
    assert (changed.rounds[-1].pick, changed.tokens) == ("A2", game.tokens)


def test_a_round_that_is_scored_again_keeps_later_adjustments_and_places():
    later = [Picked("A1"), Adjusted("pink", 2, 1), Placed("pink", "B3")]
    history = History(frozen(blue="C2", pink="B2"))._after_all([*later, Overruled("blue", "C2")])
    game = history.after(Repicked("C2")).game
    assert (game.scores["pink"], game.tokens, game.places) == (
        2,
        {"yellow": 1, "blue": 0, "pink": 1},
        {"pink": "B3"},
    )


def test_tokens_adjusted_in_a_shift_are_scored_if_a_correction_ends_it():
    game = frozen(blue=PATH, pink="B2").after(Picked("A1")).after(Adjusted("pink", 0, 2))
    ended = game.after(Overruled("blue", PATH))
    assert (ended.scores, ended.tokens["pink"]) == ({"yellow": 0, "blue": 3, "pink": 2}, 0)
    assert ended.after(Repicked("A2")).scores == ended.scores


@pytest.mark.parametrize("event", [Overruled("blue", "C1", link=("A1", "C1")), Repicked("B2")])
def test_scoring_a_round_again_is_one_step_of_undo(event):
    history = History(frozen(blue="C1", pink="B2")).after(Picked("A5"))
    assert history.after(event).game != history.game
    assert history.after(event).after(Undone()) == history


def test_the_routes_show_a_shift_as_it_was_last_scored():
    events = [Froze({}, {"blue": Foul.TOO_FAR}, tried={"blue": (None, "B1")}), Tapped(on_path=("pink",))]
    table, mends = setup("yellow blue pink"), [Overruled("blue", "B1"), Repicked("B1")]
    (step,) = shifts(table, [*events, *mends])[0].rounds
    assert (step.moves["blue"], step.pick, step.caught) == (Move(None, "B1"), "B1", ("blue",))
    assert shifts(table, [*events, *mends, Undone(), Undone()]) == shifts(table, events)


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
        Overruled("blue", "B3", link=("B2", "B3")),
        Repicked(None),
        Tapped(caught=("blue",)),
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

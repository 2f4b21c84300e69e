import doctest
from dataclasses import replace

import pytest

import engine
from engine import PATH, Foul, Froze, History, InvalidError, MovedLate, OutOfTurnError, Picked, Placed, Undone
from tests.engine.heist.garden import BOARD, play, setup, start


def test_the_package_example_runs():
    assert doctest.testmod(engine) == (0, 5)


def test_rulebook_example_an_empty_pick_feeds_only_the_raccoon_behind_yellow():
    game = play(start("blue pink orange"), "A5", pink="A2", orange="A4")
    assert game.tokens == {"blue": 0, "pink": 1, "orange": 0}


def test_rulebook_example_a_shift_scores_tokens_and_the_trash_can():
    game = replace(start("yellow blue orange"), scores={"yellow": 0, "blue": 2, "orange": 0})
    game = play(game, "A1", blue="A1", orange="A2")
    game = play(game, "A1", blue="A1", orange="B1")
    game = play(game, "A5", blue="A1", orange="C1")
    game = play(game, "A5", blue="B1", orange="D1")
    game = play(game, "A5", blue="C1", orange=PATH)
    assert game.rounds[-1].tokens == {"yellow": 2, "blue": 0, "orange": 1}
    assert game.scores == {"yellow": 2, "blue": 2, "orange": 4}
    assert (game.gardener, game.places, set(game.tokens.values())) == ("blue", {}, {0})


def test_the_caught_keep_their_tokens_and_start_again():
    game = play(start(), "A5", blue="A2", orange="A3", pink="A4")
    game = play(game, "B2", blue="B2", orange="B2", pink="B4")
    assert game.tokens == {"yellow": 2, "blue": 1, "orange": 0, "pink": 1}
    assert game.legal_moves("blue") == BOARD.rows[0]


def test_a_fouled_raccoon_earns_nothing_and_cannot_be_caught():
    game = play(start(), "C2", blue="C2", orange="B4", pink=None)
    assert game.rounds[-1].fouls == ("blue", "orange", "pink")
    assert (game.rounds[-1].caught, game.rounds[-1].earned, game.places) == ((), {}, {})


@pytest.mark.parametrize(("pick", "caught"), [("A2", ("blue",)), ("A3", ())])
def test_fleeing_does_not_pay(pick, caught):
    game = start("yellow blue")
    game = game.after(game.judge({"blue": "A2"})).after(MovedLate("blue")).after(Picked(pick))
    assert (game.rounds[-1].fouls, game.rounds[-1].caught) == (("blue",), caught)
    assert game.tokens == {"yellow": len(caught), "blue": 0}


@pytest.mark.parametrize(("spot", "pick", "each"), [("A1", "A5", 1), ("A2", "A5", 2), ("A2", "A2", 0)])
def test_high_five(spot, pick, each):
    game = play(start(variants=["high-five"]), pick, blue=spot, orange=spot, pink="A4")
    assert (game.tokens["blue"], game.tokens["orange"], game.tokens["pink"]) == (each, each, 0)


def test_high_five_needs_the_variant_and_two_raccoons_still_in():
    assert play(start("yellow blue pink"), "A5", blue="A1", pink="A1").tokens["pink"] == 0
    game = start("yellow blue pink", variants=["high-five"])
    game = game.after(game.judge({"blue": "A1", "pink": "A1"})).after(MovedLate("blue"))
    assert game.after(Picked("A5")).tokens["pink"] == 0


def test_the_path_shares_the_trash_can_and_is_no_high_five():
    game = replace(start("yellow blue pink", variants=["high-five"]), places={"blue": "D1", "pink": "D2"})
    assert play(game, "D1", blue=PATH, pink=PATH).scores == {"yellow": 0, "blue": 3, "pink": 3}


def test_benches_do_not_change_the_score():
    benched = start(
        "yellow blue", variants=["wobbly-benches"], board=replace(BOARD, benches=frozenset({"A2"}))
    )
    assert play(benched, "A1", blue="A2").tokens == {"yellow": 0, "blue": 1}


def test_the_gardener_can_end_a_shift_with_more_than_five_tokens():
    game = play(start(), "A1", blue="A1", orange="A1", pink="A1")
    assert game.shift == 1
    game = play(game, "A1", blue="A1", orange="A1", pink="A1")
    assert (game.shift, game.scores["yellow"]) == (2, 6)


def test_grey_borrows_each_gardeners_piece():
    game = start("pink blue grey yellow orange")
    assert (game.piece("grey"), game.piece("blue")) == ("pink", "blue")
    assert replace(game, shift=2).piece("grey") == "blue"
    assert replace(game, shift=6).gardener == "pink"


@pytest.mark.parametrize(("finish_line", "winners"), [(3, ()), (2, ("blue", "pink"))])
def test_the_finish_line_must_be_crossed_and_wins_are_shared(finish_line, winners):
    game = replace(start("yellow blue pink", finish_line), places={"blue": "D1", "pink": "D2"})
    assert play(game, None, blue=PATH, pink=PATH).winners == winners


def test_a_raccoon_in_doubt_has_the_benefit_of_it():
    doubted = start("yellow blue").after(Froze({"blue": "A1"}, doubts={"blue": frozenset({"A1", "A5"})}))
    game = doubted.after(Picked("A3"))
    assert not game.judge({"blue": "B4"}).fouls
    assert game.judge({"blue": "B2"}).fouls == {"blue": Foul.JUMPED}
    assert game.after(Placed("blue", "A1")).judge({"blue": "B4"}).fouls
    for pick in ("A1", "A5"):
        assert not doubted.after(Picked(pick)).judge({"blue": "A3"}).fouls


def test_an_unseen_raccoon_is_neither_fouled_nor_caught():
    game = play(start("yellow blue"), None)
    assert (game.rounds[-1].fouls, game.rounds[-1].caught) == ((), ())
    assert set(game.legal_moves("blue")) == {*BOARD.rows[0], *BOARD.rows[1]}


def test_events_out_of_turn_differ_from_invalid_ones():
    game = start("yellow blue")
    frozen = game.after(game.judge({"blue": "A1"}))
    over = replace(game, scores={"yellow": 13, "blue": 0})
    for state, ruling in [
        (game, Picked("A1")),
        (game, MovedLate("blue")),
        (frozen, Froze({})),
        (over, Froze({})),
    ]:
        with pytest.raises(OutOfTurnError):
            state.after(ruling)
    for state, ruling in [
        (frozen, Picked(PATH)),
        (game, Froze({"yellow": "A1"})),
        (game, Froze({"blue": "Z9"})),
    ]:
        with pytest.raises(InvalidError):
            state.after(ruling)


def test_undo_reaches_just_across_a_shifts_end():
    crowd = Froze(dict.fromkeys(("blue", "orange", "pink"), "A1"))
    ended = History.of(setup(), [crowd, Picked("A1"), crowd, Picked("A1")])
    assert ended.game.shift == 2
    assert ended.after(Undone()).game.awaiting_pick
    assert ended.after(Undone()).game.scores["yellow"] == 0
    went_on = ended.after(Froze({})).after(Undone())
    assert (went_on.game, went_on.can_undo) == (ended.game, False)
    with pytest.raises(OutOfTurnError):
        went_on.after(Undone())

import doctest
import json
from collections import Counter
from random import Random

import pytest

import engine.fox
from engine import InvalidError, OutOfTurnError
from engine.fox import (
    LOOT,
    SUPPLY,
    Adjusted,
    Corrected,
    Dealt,
    Emptied,
    Game,
    History,
    Phase,
    Scored,
    Setup,
    Spared,
    Stole,
    Undone,
)
from engine.fox.deck import Deck
from pi.games.fox.formats import event_json, parse_event

SETUP = Setup(("Ada", "Ben", "Cy"))
DEAL = Dealt(("hen", "pig", "cheese"))


def emptied(**bags):
    return Emptied({player: tuple(bags.get(player, "").split()) for player in SETUP.players})


def after(game, *rulings):
    for ruling in rulings:
        game = game.after(ruling)
    return game


def in_round(number, eggs=(), setup=SETUP, **bags):
    game = after(Game.start(setup), *[DEAL, emptied(), Scored()] * (number - 1))
    return after(game, *map(Adjusted, setup.players, eggs), DEAL, emptied(**bags))


def test_the_example_runs():
    assert doctest.testmod(engine.fox) == (0, 5)


@pytest.mark.parametrize(
    ("players", "goal"), [("A", 10), ("ABCDE", 10), ("Aa", 10), ("A ", 10), (["A", "B\nC"], 10), ("AB", 12)]
)
def test_impossible_set_ups_are_refused(players, goal):
    with pytest.raises(InvalidError):
        Setup(tuple(players), goal)


@pytest.mark.parametrize("seed", range(10))
def test_cards_come_three_three_and_two_with_the_rightmost_kept(seed):
    deck, dice = Deck(), Random(seed)
    for _ in range(3):
        assert deck.shuffled
        missions = []
        for _ in range(3):
            missions.append(deck.deal(dice))
            assert deck.expects(missions[-1])
            deck = deck.after(missions[-1])
        assert missions[2][2] == missions[1][2]
        assert sorted(missions[0] + missions[1] + missions[2][:2]) == sorted(LOOT)


def test_every_card_is_dealt_as_often():
    dice = Random(1)
    dealt = Counter(card for _ in range(2000) for card in Deck().deal(dice))
    assert all(670 < dealt[card] < 830 for card in LOOT)


def test_real_cards_may_keep_any_card_or_be_shuffled_early():
    deck = Deck().after(LOOT[:3]).after(LOOT[3:6])
    assert deck.after((LOOT[3], *LOOT[6:])).shuffled
    assert not deck.expects((LOOT[0], *LOOT[6:]))
    assert deck.after(LOOT[:3]).pile == LOOT[3:]


@pytest.mark.parametrize("cards", ["hen pig", "hen hen pig", "hen pig fox", "hen pig cow fish"])
def test_impossible_missions_are_refused(cards):
    with pytest.raises(InvalidError):
        Game.start(SETUP).after(Dealt(tuple(cards.split())))


def test_tricks_enter_in_rounds_two_three_and_four():
    added = [in_round(number).new_tricks for number in range(1, 6)]
    assert added == [(), ("fox", "fox"), ("snake", "snake"), ("hammer",), ()]
    assert in_round(2).kinds_in_play == (*LOOT, "fox")
    assert in_round(2, Ada="snake", Ben="hen").phase is Phase.SCORE
    assert in_round(3, Ada="snake", Ben="hen hammer").legal_thefts == (Stole("Ada", "Ben", "hen"),)


def test_a_stop_is_false_only_if_no_bag_has_three_loot_pieces():
    assert not in_round(2, Ada="cow cow cow").false_stop
    game = in_round(2, Ada="hen pig fox").after(Scored())
    assert game.rounds[-1].false_stop
    assert game.eggs["Ada"] == 3


def test_an_overfull_bag_is_sent_back():
    game, five = Game.start(SETUP).after(DEAL), emptied(Ben="hen pig cow cow fish")
    assert game.overfull(five.bags) == ("Ben",)
    with pytest.raises(InvalidError, match="Ben holds more than 4"):
        game.after(five)
    assert game.overfull(emptied(Ben="hen pig cow cow fox").bags) == ()
    assert game.surplus(emptied(Ada="hen hen hammer", Ben="hen hen").bags) == ("hen",)


@pytest.mark.parametrize(("eggs", "order"), [((0, 0, 1), ("Cy", "Ada")), ((2, 5, 2), ("Ada", "Cy"))])
def test_the_richer_snake_steals_first_and_then_the_older(eggs, order):
    game = in_round(3, eggs, Ada="snake", Ben="hen", Cy="snake")
    assert game.snakes == order
    with pytest.raises(OutOfTurnError):
        game.after(Stole(order[1], "Ben", "hen"))
    assert game.after(Spared(order[0])).thief == order[1]


def test_a_stolen_fifth_piece_scores_and_may_be_stolen_again():
    game = in_round(3, Ada="snake hen pig cow", Ben="cheese", Cy="snake").after(Stole("Ada", "Ben", "cheese"))
    assert after(game, Spared("Cy"), Scored()).eggs == {"Ada": 2, "Ben": 0, "Cy": 0}
    assert after(game, Stole("Cy", "Ada", "cheese"), Scored()).eggs == {"Ada": 1, "Ben": 0, "Cy": 1}


def test_only_a_lone_hammer_protects_and_only_loot_is_stolen():
    game = in_round(4, Ada="snake cow", Ben="hen hammer", Cy="pig fox")
    assert game.legal_thefts == (Stole("Ada", "Cy", "pig"),)
    for theft in (Stole("Ada", "Ben", "hen"), Stole("Ada", "Cy", "fox"), Stole("Ada", "Ada", "cow")):
        with pytest.raises(InvalidError):
            game.after(theft)
    assert in_round(4, Ada="snake", Ben="hen hammer fox").legal_thefts == (Stole("Ada", "Ben", "hen"),)
    assert in_round(4, Ada="snake fox", Ben="hen").phase is Phase.SCORE


def test_a_snake_with_nothing_to_take_is_passed_over_for_good():
    game = in_round(3, Ada="snake hen", Ben="snake")
    assert game.thief == "Ben"
    assert game.after(Stole("Ben", "Ada", "hen")).phase is Phase.SCORE


@pytest.mark.parametrize(
    ("eggs", "goal", "winner"),
    [
        ((7, 0, 0), 10, "Ada"),
        ((6, 0, 0), 10, None),
        ((8, 9, 0), 10, "Ada"),
        ((7, 9, 0), 10, "Ben"),
        ((9, 9, 0), 15, None),
    ],
)
def test_most_eggs_win_and_then_the_youngest(eggs, goal, winner):
    game = in_round(1, eggs, Setup(SETUP.players, goal), Ada="hen pig cheese", Ben="hen").after(Scored())
    assert game.winner == winner
    assert game.phase is (Phase.OVER if winner else Phase.DEAL)


def test_a_correction_keeps_the_thefts_that_are_still_possible():
    game = in_round(3, Ada="snake", Ben="hen pig").after(Stole("Ada", "Ben", "hen"))
    assert game.after(Corrected("Ben", ("hen", "cow"))).bags == {
        "Ada": ("hen", "snake"),
        "Ben": ("cow",),
        "Cy": (),
    }
    assert game.after(Corrected("Ben", ("pig",))).thief == "Ada"


def test_a_correction_after_scoring_scores_again_and_can_take_back_a_win():
    won = in_round(3, (7, 0, 0), Ada="hen pig cheese").after(Scored())
    mended = won.after(Corrected("Ada", ("hen", "pig", "cow")))
    assert (won.winner, mended.winner, mended.eggs["Ada"], mended.round) == ("Ada", None, 8, 4)
    assert won.after(Corrected("Ben", ("snake",))).thief == "Ben"
    with pytest.raises(OutOfTurnError):
        after(mended, DEAL, Corrected("Ada", ()))


def test_eggs_adjusted_after_a_round_outlast_its_correction():
    scored = after(in_round(3, Ada="hen", Ben="pig"), Scored(), Adjusted("Ada", 2), Adjusted("Ben", -1))
    game = after(scored, Corrected("Ben", ()), Adjusted("Ada", 1), Corrected("Ada", ("hen", "pig")))
    assert (game.eggs["Ada"], game.eggs["Ben"]) == (5, 0)
    robbed = after(scored, Corrected("Ada", ("snake",)), Stole("Ada", "Ben", "pig"), Scored())
    assert (robbed.eggs["Ada"], robbed.eggs["Ben"]) == (3, 0)


@pytest.mark.parametrize(
    "ruling",
    [
        Emptied({"Ada": ()}),
        Emptied({**emptied().bags, "Zoe": ()}),
        Adjusted("Ada", -1),
        Adjusted("Zoe", 1),
        "stop",
    ],
)
def test_nonsense_is_refused(ruling):
    with pytest.raises(InvalidError):
        after(Game.start(SETUP), DEAL, ruling)


def test_rulings_wait_their_turn():
    for event in (emptied(), Scored(), Spared("Ada"), Corrected("Ada", ()), Undone()):
        with pytest.raises(OutOfTurnError):
            History.of(SETUP, [event])
    with pytest.raises(OutOfTurnError, match="snake"):
        in_round(3, Ada="snake", Ben="hen").after(Scored())


def next_ruling(game, dice):
    if game.phase is Phase.DEAL:
        return game.deal(dice)
    if game.phase is Phase.SEARCH:
        box = [kind for kind in game.kinds_in_play for _ in range(SUPPLY[kind])]
        box.sort(key=lambda kind: dice.random() + 0.7 * (kind in LOOT and kind not in game.mission))
        return Emptied({who: tuple(box[i:16:4][: dice.randint(2, 4)]) for i, who in enumerate(game.eggs)})
    if dice.random() < 0.15:
        return Corrected(dice.choice(game.setup.players), tuple(dice.sample(game.kinds_in_play, 3)))
    return dice.choice([*game.legal_thefts, Spared(game.thief)]) if game.thief else Scored()


@pytest.mark.parametrize("seed", range(30))
def test_random_games_end_and_survive_undo_and_storage(seed):
    dice = Random(seed)
    setup = Setup(tuple("ABCD"[: 2 + seed % 3]), (10, 15)[seed % 2])
    history, events = History.of(setup), []
    while not history.game.winner:
        before = history
        events.append(
            Undone() if history.can_undo and dice.random() < 0.1 else next_ruling(history.game, dice)
        )
        history = history.after(events[-1])
        game = history.game
        assert events[-1] == Undone() or history.after(Undone()) == before
        assert Counter(sum(game.bags.values(), ())) == Counter(sum(game.emptied.values(), ()))
        assert game.eggs == {who: sum(r.scores[who].eggs for r in game.rounds) for who in setup.players}
        assert len(events) < 2000
    assert game.eggs[game.winner] == max(game.eggs.values()) >= setup.goal
    stored = json.loads(json.dumps([event_json(event) for event in events]))
    assert History.of(setup, map(parse_event, stored)) == history

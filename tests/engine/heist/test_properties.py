from dataclasses import replace
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from engine import PATH, PIECES, Board, Game, History, MovedLate, Picked, Setup, Undone, Variant, public_view

seeded = settings(derandomize=True, deadline=None, max_examples=60)


@st.composite
def setups(draw):
    sizes = draw(st.lists(st.integers(2, 5), min_size=1, max_size=4))
    spots = [f"{row}{n + 1}" for row, size in zip("ABCD", sizes, strict=False) for n in range(size)]
    links = [pair for pair in combinations(spots, 2) if draw(st.booleans())]
    board = Board.of(spots, links, draw(st.sets(st.sampled_from(spots))))
    count = draw(st.integers(2, 5))
    players = draw(st.permutations((*PIECES, "grey")[:count]))
    return Setup(
        board, tuple(players), draw(st.integers(0, 15)), draw(st.frozensets(st.sampled_from(Variant)))
    )


def rulings(setup, dice):
    """Yield (before, ruling, after) through a game with fouls and late moves."""
    game = Game.start(setup)
    anywhere = [None, PATH, *setup.board.spots]
    for _ in range(120):
        if game.winners:
            return
        if not game.awaiting_pick:
            moves = {p: (dice.random() < 0.85 and game.legal_moves(p)) or anywhere for p in game.raccoons}
            ruling = game.judge({player: dice.choice(places) for player, places in moves.items()})
        elif game.places and dice.random() < 0.1:
            ruling = MovedLate(dice.choice(sorted(game.places)))
        else:
            ruling = Picked(dice.choice([None, *setup.board.spots]))
        before, game = game, game.after(ruling)
        yield before, ruling, game


@seeded
@given(setups(), st.randoms(use_true_random=True))
def test_invariants(setup, dice):
    for before, ruling, game in rulings(setup, dice):
        assert game.gardener not in game.places
        assert not game.fouls.keys() & game.places.keys()
        assert len({game.piece(player) for player in game.raccoons} & set(PIECES)) == len(setup.players) - 1
        assert max(game.tokens.values()) < 5
        assert bool(game.winners) == (max(game.scores.values()) > setup.finish_line)
        if not isinstance(ruling, Picked):
            assert (game.tokens, game.scores) == (before.tokens, before.scores)
            continue
        result = game.rounds[-1]
        assert result.earned.get(result.gardener, 0) == len(result.caught)
        assert not {*result.caught, *result.fouls} & {*result.earned, *result.trash_can, *game.places}
        assert all(result.tokens[player] >= before.tokens[player] for player in setup.players)
        gained = sum(game.scores.values()) - sum(before.scores.values())
        assert gained == result.ended_shift * (sum(result.tokens.values()) + 3 * len(result.trash_can))


@seeded
@given(setups(), st.randoms(use_true_random=True))
def test_undo_restores_the_state_before_any_ruling(setup, dice):
    history = History.of(setup)
    for before, ruling, game in rulings(setup, dice):
        history = history.after(ruling)
        assert (history.game, history.after(Undone()).game) == (game, before)


@seeded
@given(setups(), st.randoms(use_true_random=True))
def test_games_that_differ_only_in_hidden_positions_look_the_same(setup, dice):
    board = setup.board
    for before, ruling, game in rulings(setup, dice):
        # Shuffle the spots within each colour, leaving the pick where it is.
        pick = ruling.spot if isinstance(ruling, Picked) else None
        twin_of = {PATH: PATH, pick: pick}
        for colour in (board.yellow, set(board.spots) - board.yellow):
            spots = sorted(colour - {pick})
            twin_of.update(zip(spots, dice.sample(spots, len(spots)), strict=True))

        def shuffled(state, twin_of=twin_of):
            places = {player: twin_of[place] for player, place in state.places.items()}
            return replace(state, places=places, fled={p: twin_of[spot] for p, spot in state.fled.items()})

        assert public_view(shuffled(game)) == public_view(game)
        if isinstance(ruling, Picked):
            assert public_view(shuffled(before).after(ruling)) == public_view(game)

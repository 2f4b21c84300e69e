"""A board for tests: four rows, every diagonal joined, and no stones between B2 and B3."""

from engine import Board, Game, Picked, Setup, Variant

ROWS = {"A": 5, "B": 4, "C": 3, "D": 2}
SPOTS = [f"{row}{n}" for row, count in ROWS.items() for n in range(1, count + 1)]
SIDEWAYS = [(f"{row}{n}", f"{row}{n + 1}") for row, count in ROWS.items() for n in range(1, count)]
DIAGONAL = [
    (f"{back}{n + step}", f"{front}{n}")
    for back, front in ("AB", "BC", "CD")
    for n in range(1, ROWS[front] + 1)
    for step in (0, 1)
]
LINKS = [link for link in SIDEWAYS + DIAGONAL if link != ("B2", "B3")]
YELLOW = ["A2", "B4", "C2"]
BOARD = Board.of(SPOTS, LINKS, YELLOW)


def setup(players="yellow blue orange pink", finish_line=12, variants=(), board=BOARD):
    return Setup(board, tuple(players.split()), finish_line, frozenset(map(Variant, variants)))


def start(*args, **kwargs):
    return Game.start(setup(*args, **kwargs))


def play(game, pick, **places):
    return game.after(game.judge(places)).after(Picked(pick))

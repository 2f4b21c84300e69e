"""A family at Garden Heist: what it may send, what it does on the board, and what must hold of its game."""

import json
import re
from typing import ClassVar

from engine import PATH, PIECES, Foul, History, public_view
from pi.games.heist.formats import HeistHeader, parse_event
from pi.vision.heist.reading import HeistReading
from pi.vision.reading import UNSURE, Trouble
from tests.engine.heist.garden import SPOTS

SPOT = re.compile(r"\b[A-D][1-5]\b")
# The only parts of the state that may name a spot. The first two never change.
PUBLIC_SPOTS = ("board", "spot_names", "crooked", "robot_pick", "robot_shift", "last_round")


class HeistFamily:
    game = "garden-heist"
    parse_event = staticmethod(parse_event)
    corrections: ClassVar = ("overrule", "overrule", "foul", "pick", "result", "signs", "adjust")

    def __init__(self):
        self.ever_lifted = set()
        self.places = dict.fromkeys(PIECES)
        self.calm()

    def calm(self):
        self.lifted, self.covered, self.view, self.camera = (), (), None, True

    def reading(self, game):
        """As the real reader, it sees nothing at spots that the last game had and this one has not."""
        self.ever_lifted.update(self.lifted)
        in_play = {*game.setup.board.spots, PATH, UNSURE}
        places = {piece: place if place in in_play else None for piece, place in self.places.items()}
        lifted, covered = (tuple(s for s in spots if s in in_play) for spots in (self.lifted, self.covered))
        clear = HeistReading(True, places, lifted, covered=covered)
        return (self.view or clear) if self.camera else None

    def start_options(self, pi, dice, *, camera, robot):
        colours = [*PIECES, "grey"][: dice.randint(1, 4) if robot else dice.randint(2, 5)]
        return {
            "game": self.game,
            "board": pi.board if camera else None,
            "players": [{"colour": colour} for colour in colours],
            "mode": dice.choice(["team", "race"]) if robot else "turns",
            "robot": dice.choice(["random", "sleepy", "sharp"]),
            "variants": dice.choice([[], ["high-five"], ["high-five"]]),
            "finish_line": dice.randint(2, 7),
            "chant_seconds": 1.5,
            "gentle": dice.random() < 0.3,
            "spot_names": {spot: f"hut {spot}" for spot in SPOTS},
        }

    def command(self, do, state, dice):
        players = [player["colour"] for player in state["players"]]
        raccoons = [player for player in players if player != state["gardener"]]
        anyone, spot = dice.choice([*raccoons * 4, *players, "nobody"]), dice.choice([*SPOTS, None, "Z9"])

        def some(chance):
            return [player for player in raccoons if dice.random() < chance]

        match do:
            case "overrule":
                player = dice.choice([*list(state["can_overrule"]) * 5, anyone])
                return {"player": player, "add_path": dice.random() < 0.6}
            case "foul":
                return {"player": anyone, "foul": dice.choice(list(Foul))}
            case "pick":
                return {"spot": spot}
            case "result":
                pair = dice.sample(raccoons, min(len(raccoons), dice.choice([0, 0, 2, 2, 3])))
                told = {"caught": some(0.25), "gnawing": some(0.4), "high_five": pair, "on_path": some(0.1)}
                return {"spot": spot, **told}
            case "signs":
                return {"gnawing": some(0.4), "high_five": some(0.3), "on_path": some(0.1)}
            case "adjust":
                return {"player": anyone, dice.choice(["score", "tokens"]): dice.choice([-9, -1, 1, 1, 2, 8])}
        return {"player": anyone, "place": dice.choice([spot, PATH])}

    def is_offered(self, command, state):
        match command:
            case {"do": "overrule", "player": player}:
                return player in state["can_overrule"]
            case {"do": "pick", "spot": spot}:
                on_board = spot is None or any(spot in row for row in state["board"]["rows"])
                return on_board and (state["can_repick"] or state["phase"] in ("freeze", "pick"))
        return False

    def meddle(self, pi, dice):
        spots = pi.host.referee.game.setup.board.spots
        match dice.randrange(8):
            case 0:
                self.view = dice.choice([HeistReading(False), HeistReading(False, trouble=Trouble.DARK)])
            case 1:
                self.lifted = tuple(sorted(dice.sample(spots, dice.randint(1, 2))))
            case 2:
                self.camera = False
            case 3:
                self.covered = (dice.choice(spots),)
            case 4:
                self.calm()
            case _:
                self._reach(pi, {dice.choice(PIECES): dice.choice([*spots, None, UNSURE, PATH])})

    def play_on(self, pi, state, tell, dice, mistakes):
        """Do what the game waits for, getting a move wrong with the chance of `mistakes`."""
        game, phase = pi.host.referee.game, state["phase"]
        self.calm()
        if phase == "chant":
            spots = game.setup.board.spots
            moves = {p: game.legal_moves(p)[-2:] or spots for p in game.raccoons}
            moves = {p: spots if dice.random() < mistakes else fair for p, fair in moves.items()}
            self._reach(pi, {game.piece(player): dice.choice(places) for player, places in moves.items()})
            pi.wait(1.2)
        if state["window_closed"]:
            if dice.random() < mistakes:
                self.view = HeistReading(False)
            tell("window", closed=False)
        elif phase == "ready":
            self._reach(pi, dict.fromkeys(PIECES) | {game.piece(p): at for p, at in game.places.items()})
            pi.wait(0.6)
            tell("window", closed=True)
            return
        elif phase == "pick" and state["blind"]:
            tell("result", **{dice.choice(["caught", "gnawing", "on_path"]): [dice.choice(game.raccoons)]})
        elif phase == "pick" and not state["question"]:
            self.lifted = (state["robot_pick"] or dice.choice(game.setup.board.spots),)
            pi.wait(0.8)
            self.lifted = ()
        else:
            pi.wait(3)
            tell("press")
        pi.wait(0.8)

    def history(self, header):
        return History.of(HeistHeader.model_validate(header).rules())

    def rulings(self, game):
        """All that undo has to restore. Where a raccoon is may be learned without a ruling."""
        return game.setup, game.scores, game.tokens, game.fouls, game.rounds, game.signs, game.awaiting_pick

    def check_shown(self, game, state):
        view = public_view(game)
        held = {player["colour"]: (player["score"], player["tokens"]) for player in state["players"]}
        assert held == {player: (view.scores[player], view.tokens[player]) for player in view.scores}
        for key in ("gardener", "shift", "round"):
            assert state[key] == getattr(view, key)
        # During a second chance, the fouls are not yet called.
        assert state["fouls"] == view.fouls or (state["fouls"] == {} and state["button"]["press"] != "picked")
        for key in ("gnawing", "high_five", "on_path", "winners"):
            assert tuple(state[key]) == getattr(view, key)
        assert state["winners"] == [] or game.between_shifts
        if state["phase"] != "starting":
            assert (state["phase"] == "pick", state["phase"] == "over") == (
                game.awaiting_pick,
                bool(view.winners),
            )

    def check_secrets(self, game, state):
        spoken = ("calls", "last_call", "question")
        rest = {key: value for key, value in state.items() if key not in (*PUBLIC_SPOTS, *spoken)}
        assert not SPOT.search(json.dumps([rest, {**(state["last_round"] or {}), "pick": None}]))
        assert state["board"].keys() == {"rows", "yellow"}
        assert state["robot_shift"] is None or state["robot_shift"]["number"] < game.shift
        if state["robot"]:
            self.ever_lifted.update(SPOTS)  # it names any spot that it likes
        assert set(SPOT.findall(json.dumps([state[key] for key in spoken]))) <= self.ever_lifted

    def check_past_game(self, game, header, told):
        assert all(shift["number"] < game.shift for shift in told["shifts"])
        assert {*map(frozenset, told["board"]["links"])} <= {*map(frozenset, header["setup"]["links"])}
        rest = {key: value for key, value in told.items() if key not in ("shifts", "board", "spot_names")}
        assert not SPOT.search(json.dumps({**rest, "rounds": [r | {"pick": None} for r in told["rounds"]]}))

    def _reach(self, pi, places):
        view, self.view = self.view, HeistReading(False)
        pi.wait(0.4)
        self.places.update(places)
        self.view = view

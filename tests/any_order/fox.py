"""A family at Master Fox: what it may send, what it does on the sheets, and what must hold of its game."""

from typing import ClassVar

from engine.fox import KINDS, LOOT, History
from pi.games.fox.formats import FoxHeader, parse_event
from pi.vision.fox.reading import FoxReading
from pi.vision.reading import Trouble

NAMES = ["Ada", "Ben", "Cleo", "Dara"]
PHASES = {
    "deal": ["ready"],
    "search": ["mission", "search", "bags", "agree"],
    "theft": ["theft"],
    "over": ["over"],
}


def _bag(mission, dice):
    loot = dice.choices([*mission * 3, *LOOT], k=dice.randint(0, 3))
    return loot + dice.choice([[], ["snake"], ["snake"], [dice.choice(KINDS)]])


class FoxFamily:
    game = "master-fox"
    parse_event = staticmethod(parse_event)
    corrections: ClassVar = ("cards", "bag", "bag", "steal", "spare", "adjust")

    def __init__(self):
        self.sheets = dict.fromkeys(NAMES, ())
        self.calm()

    def calm(self):
        self.view, self.camera = None, True

    def reading(self, game):
        return (self.view or FoxReading(True, dict(self.sheets))) if self.camera else None

    def start_options(self, pi, dice, *, camera, robot):
        return {
            "game": self.game,
            "players": NAMES[: dice.randint(2, 4)],
            "set": pi.set if camera else None,
            "real_cards": dice.random() < 0.3,
        }

    def command(self, do, state, dice):
        anyone = dice.choice([*(player["name"] for player in state["players"] * 5), "Nobody"])
        match do:
            case "cards":
                return {"mission": dice.choice([dice.sample(LOOT, 3), dice.choices(KINDS, k=3)])}
            case "bag":
                return {"player": anyone, "pieces": _bag(state["mission"], dice) * dice.choice([1, 1, 1, 2])}
            case "spare":
                return {"thief": dice.choice([state["thief"] or anyone, anyone])}
            case "adjust":
                return {"player": anyone, "eggs": dice.choice([-2, -1, 1, 1, 2, 9])}
            case "steal":
                wild = {"thief": anyone, "victim": dice.choice(NAMES), "piece": dice.choice(KINDS)}
                return dice.choice([*state["legal_thefts"], wild])
        return {"player": anyone, "place": None}

    def is_offered(self, command, state):
        playing = any(command.get("player") == player["name"] for player in state["players"])
        match command:
            case {"do": "bag", "pieces": pieces}:
                return playing and state["can_correct"] and len(pieces) <= 4
            case {"do": "adjust", "eggs": eggs}:
                return playing and state["can_adjust"] and eggs > 0
            case {"do": "steal", **theft}:
                return theft in state["legal_thefts"]
        return False

    def meddle(self, pi, dice):
        match dice.randrange(6):
            case 0:
                self.view = dice.choice([FoxReading(False), FoxReading(False, trouble=Trouble.DARK)])
            case 1:
                self.camera = False
            case 2:
                self.calm()
            case _:
                self.sheets[dice.choice(NAMES)] = dice.choice([None, (), _bag(LOOT, dice), _bag(LOOT, dice)])

    def play_on(self, pi, state, tell, dice, mistakes):
        """Do what the game waits for, finding odd pieces if it makes `mistakes` at all."""
        game, phase = pi.host.referee.game, state["phase"]
        self.calm()
        if phase == "bags":
            for player in game.setup.players:
                self.sheets[player] = _bag(game.mission, dice) if mistakes else game.mission
                if state["blind"] or (player in game.tapped and not mistakes):
                    tell("bag", player=player, pieces=self.sheets[player])
            pi.wait(1.4)
        elif phase == "theft" and dice.random() < 0.7:
            theft = dice.choice(game.legal_thefts)
            if state["blind"] or dice.random() < 0.5:
                tell("steal", **vars(theft))
            else:
                self.sheets.update(game.after(theft).bags)
            pi.wait(1.4)
            return
        elif phase == "ready":
            self.sheets = dict.fromkeys(NAMES, ())
        pi.wait(3.2 if phase == "search" else 1.2)
        tell("press")

    def history(self, header):
        return History.of(FoxHeader.model_validate(header).rules())

    def rulings(self, game):
        return game

    def check_shown(self, game, state):
        assert {player["name"]: player["score"] for player in state["players"]} == game.eggs
        assert (tuple(state["mission"]), state["round"], state["thief"]) == (
            game.mission,
            game.round,
            game.thief,
        )
        assert state["winners"] == ([game.winner] if game.winner else [])
        assert state["phase"] == "starting" or state["phase"] in PHASES[game.phase]
        if not state["paused"]:
            shown = {player["name"]: player["bag"] for player in state["players"]}
            assert all(shown[player] == list(bag) for player, bag in (game.bags or game.tapped).items())

    def check_secrets(self, game, state):
        """Master Fox has none."""

    def check_past_game(self, game, header, told):
        assert [player["score"] for player in told["players"]] == list(game.eggs.values())

"""What one phone does must not spoil what another is doing: taps, teaching and past games."""

import pytest

from pi.vision.heist.reading import HeistReading
from tests.any_order.household import Household

SEATS = [{"colour": "yellow"}, {"colour": "blue"}, {"colour": "pink"}]
PATH = frozenset(("A1", "B2"))
TEACH = "/api/teach"


class Family(Household):
    def __init__(self):
        self.places = {"yellow": None, "orange": None, "blue": None, "pink": None}
        self.hands = False
        super().__init__(
            lambda game: HeistReading(False) if self.hands else HeistReading(True, dict(self.places))
        )

    @property
    def state(self):
        return self.get("/api/state").json

    def tell(self, do, **facts):
        return self.post("/api/command", {"do": do, **facts})

    def teach(self, do, **fields):
        return self.post(TEACH, {"do": do, **fields})

    def start(self):
        self.post("/api/start", {"board": self.board, "players": SEATS, "chant_seconds": 2})
        self.wait(2)

    def sneak(self, **places):
        self.tell("window", closed=True)
        self.hands = True
        self.wait(1)
        self.hands = False
        self.places.update(places)
        self.wait(1.2)
        self.tell("window", closed=False)
        self.wait(2)

    def add_a_path(self):
        self.start()
        self.sneak(blue="A1", pink="A4")
        self.tell("pick", spot="D1")
        self.wait(1)
        self.sneak(blue="B2", pink="B3")
        assert self.tell("overrule", player="blue", add_path=True).status_code == 204


@pytest.fixture
def pi():
    pi = Family()
    yield pi
    pi.close()


def test_a_screen_is_answered_once_and_a_command_that_names_none_always_counts(pi):
    pi.start()
    for _ in range(3):
        pi.tell("adjust", player="blue", score=1)
    screen = pi.state["screen"]
    first, second = pi.tell("undo", screen=screen), pi.tell("undo", screen=screen)
    assert (first.status_code, second.json, pi.state["players"][1]["score"]) == (204, {"stale": True}, 2)
    pi.tell("undo")
    assert pi.state["players"][1]["score"] == 1
    assert pi.tell("undo", screen=7).status_code == 400


def test_a_screen_outlasts_a_call_and_a_refusal_but_not_a_restart(pi):
    pi.start()
    pi.tell("adjust", player="blue", score=1)
    before = pi.state
    pi.tell("repeat")
    pi.tell("overrule", player="blue", screen=before["screen"])
    assert (pi.state["screen"], pi.state["calls"] != before["calls"]) == (before["screen"], True)
    pi.cut_power()
    assert pi.tell("hold", screen=before["screen"]).json == {"stale": True}


@pytest.mark.parametrize("ending", [{"do": "result", "on_path": ["pink"]}, {"do": "stop"}])
def test_a_path_added_in_play_reaches_the_board_only_when_its_shift_is_over(pi, ending):
    pi.add_a_path()
    pi.cut_power()
    pi.tell("resume")
    assert PATH not in pi.saved_links
    pi.tell(**ending)
    assert PATH in pi.saved_links


def test_an_undone_path_is_on_neither_the_board_nor_that_of_the_next_game(pi):
    pi.add_a_path()
    pi.tell("result", on_path=["pink"])
    pi.tell("undo")
    pi.tell("undo")
    pi.tell("stop")
    pi.tell("press")
    assert PATH not in pi.saved_links | pi.host.referee.game.setup.board.links


def test_saving_a_reopened_board_keeps_what_it_got_meanwhile(pi):
    walk = pi.teach("reopen", board=pi.board).json["walk"]
    ids = {spot["name"]: spot["id"] for spot in walk["sketch"]["spots"]}
    before = pi.saved_links
    pi.add_a_path()
    pi.tell("stop")
    pi.teach("rename", board=pi.board, name="Attic")
    pi.teach("join", a=ids["A1"], b=ids["A2"], joined=False)
    pi.teach("forward", step="paths", confirmed=True)
    pi.teach("save", name=walk["name"], finish_lines=walk["finish_lines"] | {"3": 9})
    entry = pi.boards.entry(pi.board)
    assert (entry.name, entry.finish_lines[3]) == ("Attic", 9)
    assert pi.saved_links == before - {frozenset(("A1", "A2"))} | {PATH}


def test_a_phone_that_missed_the_start_of_a_walk_does_not_start_it_again(pi):
    screen = pi.get(TEACH).json["screen"]
    pi.teach("begin", screen=screen)
    pi.teach("forward", step="aim", confirmed=False)
    answer = pi.teach("begin", screen=screen).json
    assert (answer["stale"], answer["walk"]["step"]) == (True, "bare")


def test_a_walk_left_open_leaves_a_new_game_alone_and_is_told_why_it_has_no_picture(pi):
    pi.teach("begin")
    pi.start()
    assert [pi.get(f"{TEACH}/{view}").status_code for view in ("live.jpg", "advice")] == [200, 200]
    assert (pi.state["phase"], pi.state["paused"]) == ("ready", False)
    pi.sneak(blue="A1", pink="A4")
    before = pi.state
    assert pi.get(TEACH).json["obstacle"] == "teach-during-game"
    assert pi.get(f"{TEACH}/live.jpg").status_code == pi.teach("begin").status_code == 400
    pi.teach("forward", step="aim", confirmed=False)
    assert pi.state == before


def test_a_game_that_has_not_begun_waits_while_a_board_is_taught(pi):
    pi.start()
    pi.teach("begin")
    assert pi.state["paused"]
    pi.teach("abandon")
    assert (pi.state["phase"], pi.state["paused"]) == ("ready", False)


def test_a_window_left_shut_in_one_game_can_be_closed_in_the_next(pi):
    for _ in range(2):
        pi.start()
        pi.tell("window", closed=True)
        assert pi.state["phase"] == "chant"


def test_what_the_pi_was_told_before_its_pick_outlasts_a_power_cut_and_can_be_undone(pi):
    pi.post("/api/start", {"board": None, "players": SEATS, "mode": "team", "chant_seconds": 2})
    pi.sneak()
    pi.tell("signs", gnawing=["blue"])
    pick = pi.state["robot_pick"]
    pi.cut_power()
    pi.tell("resume")
    assert (pi.state["gnawing"], pi.state["robot_pick"]) == (["blue"], pick)
    pi.tell("undo")
    assert (pi.state["phase"], pi.state["gnawing"], pi.state["robot_pick"]) == ("pick", [], None)


def test_an_older_game_is_resumed_and_is_then_the_one_that_a_restart_offers(pi):
    for points in (1, 2, 9):
        pi.start()
        pi.tell("adjust", player="blue", score=points)
    assert [pi.post(f"/api/games/{n}/resume", {}).status_code for n in (3, 4, 1, 1)] == [400, 400, 204, 204]
    assert (pi.state["phase"], pi.state["players"][1]["score"]) == ("ready", 1)
    pi.cut_power()
    assert pi.state["game_id"] == 1
    pi.tell("stop")
    pi.post("/api/games/1/delete", {})
    assert pi.journal.last_played() == 3

from pi.games.fox.game import FoxGame
from pi.games.fox.sim.demo import FoxDemo


def test_only_other_names_keep_an_unfinished_game_from_being_offered(tmp_path):
    named, plain, game = FoxDemo(["mia", "tom"]), FoxDemo(None), FoxGame(tmp_path)
    assert plain.continues(named.configure(tmp_path))
    assert not named.continues(plain.configure(tmp_path))
    for taught in (game.choices(None)["sets"][0]["id"], None):
        assert named.continues(game.configure({"players": ["Ida", "Ole"], "set": taught}))

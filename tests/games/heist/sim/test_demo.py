from pi.games.heist.sim.demo import HeistDemo


def test_an_unfinished_game_against_another_level_is_not_taken_up(tmp_path):
    sharp = HeistDemo(["blue"], robot="sharp")
    assert sharp.continues(sharp.configure(tmp_path))
    assert not sharp.continues(HeistDemo(["blue"], robot="sleepy").configure(tmp_path))

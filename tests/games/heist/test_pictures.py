"""Pictures and presses in, a refereed game out: the virtual table through real vision and mock pins."""

import json

import pytest
from click.testing import CliRunner

from pi.cli import main
from pi.games.heist.bench.games import play_game
from pi.games.heist.bench.rig import QUICK, ZERO_2_W, Rig
from pi.games.heist.game import HeistGame
from pi.games.heist.sim.demo import teach_table
from pi.games.heist.sim.habits import Habits
from pi.games.heist.sim.table import HeistTable
from pi.games.heist.summary import round_json
from pi.host.host import Host
from pi.referee.calls import CallLog


@pytest.mark.parametrize(("seed", "pace"), [(1, QUICK), (2, ZERO_2_W), (3, ZERO_2_W), (4, ZERO_2_W)])
def test_seeded_games_are_ruled_right(seed, pace):
    score = play_game(seed, pace)
    assert (score.games, score.misses) == (1, [])
    assert score.right == score.rounds > 0


def test_a_game_cut_off_resumes_with_its_raccoons_and_crooked_spots_and_both_parts_replay(journal, tmp_path):
    table, played, now = HeistTable(), [], 0.0
    config = teach_table(table, ["blue", "pink", "orange"], 20, 3)
    for part in ("before", "after"):
        host = Host(journal, [HeistGame()], CallLog(), now=now, record_to=tmp_path / part)
        host.open(config)
        rounds = (
            Rig(table, host, ZERO_2_W, seed=1)
            .play(Habits(knock=1, foul=0, late_move=0, mishap=0, give_up=0), rounds=1)
            .rounds
        )
        played += [each.true for each in rounds]
        game, now = host.referee.game, host.now
        host.stop()
        assert list(game.rounds) == played
        assert game.crooked
        replayed = CliRunner().invoke(main, ["replay", str(tmp_path / part), "--json"])
        assert json.loads(replayed.stdout)["rounds"] == [round_json(result) for result in played]
    assert set(game.rounds[0].clues.crooked) - {game.rounds[0].pick} <= set(game.crooked)

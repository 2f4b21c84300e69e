"""What the demo makes of its flags, and what the commands print."""

import subprocess
import sys

from pi.games.heist.sim.demo import HeistDemo

NO_CARDS = """
import sys, types
default = types.SimpleNamespace(device={"output": -1})
sys.modules["sounddevice"] = types.SimpleNamespace(
    PortAudioError=OSError, query_devices=list, default=default, _terminate=list, _initialize=list
)
from pi.doctor import monitor
monitor.LASTING_SECONDS = 0
from pi.cli import main
main()
"""


def test_an_unfinished_game_against_another_level_is_not_taken_up(tmp_path):
    sharp = HeistDemo(["blue"], robot="sharp")
    assert sharp.continues(sharp.configure(tmp_path))
    assert not sharp.continues(HeistDemo(["blue"], robot="sleepy").configure(tmp_path))


def test_play_says_once_that_there_is_no_sound_card(tmp_path):
    flags = ["--camera", "none", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    printed = ""
    with subprocess.Popen([sys.executable, "-u", "-c", NO_CARDS, "play", *flags], text=True, **pipes) as play:
        try:
            while "I have no speaker" not in printed and (line := play.stdout.readline()):
                printed += line
        finally:
            play.terminate()
    assert printed.count("There is no sound card") == 1

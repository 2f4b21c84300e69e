"""Connects pairing to the Pi's voice and button."""

from collections.abc import Callable
from pathlib import Path

from pi.host.host import Host
from pi.host.pairing import Approve, Pairing
from pi.host.runner import Runner
from pi.referee.inputs import Gesture


def pairing_for(runner: Runner, file: Path, show_code: Callable[[str], None]) -> Pairing:
    """`show_code` prints a code for whoever sits at the terminal."""

    def ring(code: str, approve: Approve | None) -> None:
        def announce(host: Host) -> None:
            if approve:
                # In play, the next press is most likely meant for the game.
                gesture = Gesture.HOLD if host.in_play else Gesture.PRESS
                host.ask(host.words.line(f"ask-pair-{gesture}"), approve, gesture)
            # Past the call log, whose calls any page can hear.
            runner.speech_queue.say(host.words.line("pair-code", code=host.words.spelled(code)).clips)

        show_code(code)
        runner.post(announce)

    return Pairing(
        file,
        ring,
        withdraw=lambda: runner.post(Host.withdraw_question),
        in_play=lambda: runner.read(lambda host: host.in_play),
        clock=runner.clock,
        welcome=lambda: runner.post(_say_paired),
    )


def _say_paired(host: Host) -> None:
    # The rest of the code need not be heard, but a chant must not be cut off.
    if host.state()["phase"] != "chant":
        host.call_log.hush(host.now)
    host.say("paired")

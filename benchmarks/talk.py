"""Measures how much the referee says, and how much of it is heard, with the real clips and the real queue.

    python benchmarks/talk.py [--talk brief] [--language de] [--transcript] [RECORDING ...]

The recordings are of Garden Heist, with readings in place of pictures. Without any, scripted children play
Master Fox, and always let the referee finish.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.fox import LOOT, TRICKS, Bag, Game, Setup
from pi.audio.soundtrack import Soundtrack
from pi.audio.timing import BREATH_SECONDS
from pi.audio.voice import Voice
from pi.cli.options import voice_cache
from pi.games import open_config
from pi.games.fox.referee import FoxReferee
from pi.referee.context import Services
from pi.referee.inputs import Gesture, Json, TimedReading
from pi.referee.replay import Replay
from pi.referee.transcript import Transcript
from pi.storage.recording import Recording
from pi.vision.fox.reading import FoxReading
from pi.words import ENGLISH, languages
from pi.words.talk import Talk

RESULTS = ("caught", "nobody")
PROMPT_SECONDS = 0.5
FOX_GAMES, FOX_PLAYERS = 12, ("Ada", "Ben", "Cleo", "Dara")
STEP_SECONDS, THINK_SECONDS, SEARCH_SECONDS = 0.25, 2.0, 30.0
# Chances, for each bag.
FINDS, MISTAKES, TAKES_TRICK = 0.8, 0.5, 0.5


def heist(folder: Path, transcript: Transcript) -> tuple[Counter[str], list[Json]]:
    recording = Recording.open(folder)
    game, config = open_config(recording)
    replay = Replay(config, recording, transcript)
    replay.run(lambda _: None)
    rounds, calls = (
        game.summary(config.header, replay.events).outcome["rounds"],
        transcript.as_json(recording.index.end),
    )
    rulings = [call for call in calls if call["ruling"]]
    results = [call["at"] for call in calls if call["key"] in RESULTS and call["heard"]]
    fair = [lift for lift, played in zip(lifts(recording), rounds, strict=True) if not played["fouls"]]
    return Counter(
        rounds=len(rounds),
        milliseconds=round(1000 * sum(c["heard"] * c["seconds"] for c in calls if c["key"] != "chant")),
        rulings=len(rulings),
        whole=sum(call["heard"] == 1 for call in rulings),
        fair=len(fair),
        prompt=sum(any(0 <= at - lift < PROMPT_SECONDS for at in results) for lift in fair),
    ), calls


def lifts(recording: Recording) -> Iterator[float]:
    """The first after each opening of the window."""
    expected = False
    for entry in recording.index.timeline:
        if entry.window:
            expected = entry.window == "open"
        elif expected and entry.reading and entry.reading.get("lifted"):
            expected = False
            yield entry.t


def search(game: Game, dice: random.Random) -> dict[str, Bag]:
    """Whoever shouts STOP has the whole mission. The others may have less, or something else."""
    box = Counter({kind: 3 if kind in LOOT else 1 for kind in game.kinds_in_play})
    bags: dict[str, Bag] = {}
    for player in dice.sample(game.setup.players, len(game.setup.players)):
        wanted = [kind for kind in game.mission if not bags or dice.random() < FINDS]
        wanted += [dice.choice(LOOT)] * (len(wanted) < len(game.mission) and dice.random() < MISTAKES)
        wanted += [dice.choice(TRICKS)] * (dice.random() < TAKES_TRICK)
        taken = Counter(wanted) & box
        bags[player], box = tuple(sorted(taken.elements())), box - taken
    return bags


def play_fox(referee: FoxReferee, seed: int) -> list[float]:
    """Plays to the end, and gives the moment of each STOP."""
    dice, now, acted_at, stops = random.Random(seed), 0.0, 0.0, []
    sheets: dict[str, Bag] = {}
    while not referee.over or now < referee.context.services.call_log.quiet_at:
        now += STEP_SECONDS
        game, phase = referee.game, referee.phase.shown_as
        referee.handle(TimedReading(FoxReading(True, dict.fromkeys(game.eggs, ()) | sheets), now), now)
        idle = now - max(acted_at, referee.context.services.call_log.quiet_at)
        if idle < (SEARCH_SECONDS if phase == "search" else THINK_SECONDS) or referee.over:
            continue
        acted_at = now
        if phase == "bags":
            sheets = sheets or search(game, dice)
        elif phase == "theft":
            sheets = dict(game.after(dice.choice(game.legal_thefts)).bags)
        else:
            sheets = {} if phase == "ready" else sheets
            stops += [now] * (phase == "search")
            referee.handle(Gesture.PRESS, now)
    return stops


def fox(seed: int, transcript: Transcript) -> tuple[Counter[str], list[Json]]:
    services = Services(call_log=transcript.call_log, language=transcript.language)
    stops = play_fox(FoxReferee(Setup(FOX_PLAYERS[: 2 + seed % 3]), services, seed=seed, lesson=True), seed)
    calls = transcript.as_json(float("inf"))
    between = (call for call in calls if stops[0] <= call["at"] < stops[-1] and call["heard"])
    seconds = sum(call["heard"] * call["seconds"] + BREATH_SECONDS for call in between)
    return Counter(rounds=len(stops) - 1, milliseconds=round(1000 * seconds)), calls


def measure(recordings: Sequence[Path], talk: Talk, language: str, *, shown: bool = False) -> Counter[str]:
    soundtrack, total = Soundtrack(Voice(voice_cache()), language), Counter[str]()
    for number in range(len(recordings) or FOX_GAMES):
        transcript = Transcript(language, talk, soundtrack.seconds)
        count, calls = heist(recordings[number], transcript) if recordings else fox(number, transcript)
        total.update(count)
        for call in calls if shown else ():
            print(f"{call['at']:7.1f} {call['heard']:4.0%} {call['key']:18} {call['text']}")
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", nargs="*", type=Path)
    parser.add_argument("--talk", type=Talk, choices=list(Talk), default=Talk.USUAL)
    parser.add_argument("--language", choices=languages(), default=ENGLISH)
    parser.add_argument("--transcript", action="store_true", help="print every call too")
    parser.add_argument("--json", action="store_true", help="print the counts as one JSON object")
    options = parser.parse_args()
    total = measure(options.recordings, options.talk, options.language, shown=options.transcript)
    if options.json:
        print(json.dumps(total))
        return
    print(
        f"Talk: {total['milliseconds'] / 1000 / total['rounds']:.1f} s a round, in {total['rounds']} rounds"
    )
    if options.recordings:
        print(f"Rulings heard whole: {total['whole']} of {total['rulings']}")
        print(f"Results within {PROMPT_SECONDS} s of a fair lift: {total['prompt']} of {total['fair']}")


if __name__ == "__main__":
    main()

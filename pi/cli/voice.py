"""The commands that let a family hear the chant and record its own voice."""

from pathlib import Path

import click

from pi.audio.chant import Chant
from pi.audio.clips import wav_bytes
from pi.audio.phrases import Phrases
from pi.audio.recordings import own_files, read_recording
from pi.audio.script import file_stem
from pi.audio.voice import Voice
from pi.cli import options
from pi.storage.files import make_folder, write_bytes
from pi.words import ENGLISH, languages

_RECORDED = "is recorded"

language_option = click.option(
    "--language",
    type=click.Choice(list(languages())),
    default=ENGLISH,
    show_default=True,
    help="The language spoken.",
)


def own_voices(data: Path) -> Path:
    """Holds a folder of the family's recordings for each language."""
    return data / "voice"


@click.command()
@language_option
@options.data
def voice(language: str, data: Path) -> None:
    """List the words that you can record in your own voice."""
    folder = own_voices(data) / language
    make_folder(folder)
    files = own_files(folder)
    wanted = {file_stem(words): words for words in Phrases(language).clips()}
    states = {stem: _state(file) for stem, file in files.items()}
    for stem, words in wanted.items():
        name = files[stem].name if stem in files else f"{stem}.wav"
        click.echo(f'[{"x" if states.get(stem) == _RECORDED else " "}] {name:<30}  "{words}"')
    click.echo()
    for stem, state in states.items():
        if state != _RECORDED:
            click.echo(f"{files[stem].name} {state}. Record it again, or delete it.")
        elif stem not in wanted:
            click.echo(f"{files[stem].name} is not in the list. It is used if a player has that name.")
    recorded = sum(states.get(stem) == _RECORDED for stem in wanted)
    click.echo(f"{recorded} of {len(wanted)} recorded. Record as few as you like; the chant comes first.")
    click.echo(f"Put WAV, FLAC, Ogg or MP3 files in {folder}")


def _state(file: Path) -> str:
    try:
        read_recording(file)
    except ValueError as error:
        return str(error)
    return _RECORDED


@click.command()
@click.option(
    "--seconds",
    type=options.CHANT_LENGTH,
    default=options.CHANT_SECONDS,
    show_default=True,
    help="Its length.",
)
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The WAV file to write."
)
@language_option
@options.data
def chant(seconds: float, out: Path, language: str, data: Path) -> None:
    """Write the chant exactly as it is played at full volume."""
    voice = Voice(options.voice_cache(), own_voices(data))
    write_bytes(out, wav_bytes(Chant.spoken(voice, language).lasting(seconds)))
    if voice.problem:
        click.echo(voice.problem, err=True)
    click.echo(f"Wrote {out}: {seconds:g} seconds.")

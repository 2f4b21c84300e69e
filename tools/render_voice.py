"""Renders the shipped English voice with Piper: adds the clips that are missing, and deletes stale ones.

    python -m venv /tmp/piper
    /tmp/piper/bin/pip install piper-tts==1.8.0 babel onnx soundfile huggingface_hub
    /tmp/piper/bin/python -m tools.render_voice

Piper is under the GPL, so it stays in an environment of its own. The first run downloads the voice.
To render a clip again, delete it.
"""

# ruff: noqa: RUF001 (phonemes look like other letters)

import argparse
import io
import json
from pathlib import Path

import numpy as np
import onnx
import onnxruntime  # type: ignore[import-untyped]
import soundfile
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.patch_voice_with_alignment import add_alignment_output

from pi.audio.clips import RATE, Samples
from pi.audio.phrases import Phrases
from pi.audio.recordings import SHIPPED, shipped_file
from pi.audio.shaping import loudness, tidy
from pi.words import ENGLISH

REPOSITORY = "rhasspy/piper-voices"
MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
# A little slow, for six-year-olds. With no noise at all, an "s" buzzes.
STYLE = SynthesisConfig(length_scale=1.15, noise_scale=0.4, noise_w_scale=0.0)
NOISE_SHAPE = (1, 192, 4096)  # the model's channels, and frames enough for 45 seconds
# The voice swallows the first sound that it makes ("Grey" becomes "Ray"), so this is said first and cut off.
LEAD_IN = "He said it."
AUDIBLE = 0.012
# Words, and the phonemes to change in them. The voice is American but learned from British phonemes,
# so it puts an r into "gnaw" and "caught". A "who" that is not set off passes for "two".
SOUNDS = {
    "gnaw": ("nˈɔː", "nˈɒ"),
    "caught": ("kˈɔːt", "kˈɔt"),
    "paws": ("pˈɔːz", "pˈɒːz"),
    "raccoon": ("ɹakˈuːn", "ɹˌakˈuːnn"),
    "who sneaks": ("hˌuː", "hˈuː,"),
}
COMPRESSION = 0.8  # of libsndfile's range for MP3


def download() -> Path:
    hf_hub_download(REPOSITORY, f"{MODEL}.json")
    return Path(hf_hub_download(REPOSITORY, MODEL))


def load(file: Path) -> PiperVoice:
    model = onnx.load(file)
    add_alignment_output(model)
    freeze_noise(model.graph)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # so that sums come out the same on any number of cores
    config = PiperConfig.from_dict(json.loads(Path(f"{file}.json").read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(model.SerializeToString(), options), config)


def freeze_noise(graph: onnx.GraphProto) -> None:
    """Takes the model's random numbers from a fixed table, so that the same words give the same sound."""
    table = np.random.RandomState(0).standard_normal(NOISE_SHAPE).astype(np.float32)
    graph.initializer.append(onnx.numpy_helper.from_array(table, "noise"))
    graph.initializer.append(onnx.numpy_helper.from_array(np.zeros(table.ndim, np.int64), "origin"))
    for place, node in reversed(list(enumerate(graph.node))):
        if node.op_type == "RandomNormalLike":
            like, shape = node.input[0], f"{node.name}/shape"
            node.CopyFrom(onnx.helper.make_node("Slice", ["noise", "origin", shape], list(node.output)))
            graph.node.insert(place, onnx.helper.make_node("Shape", [like], [shape]))


def phonemes(piper: PiperVoice, words: str) -> list[str]:
    # A comma keeps the voice up at the end of a clip that does not end its sentence.
    sentences = piper.phonemize(f"{words}," if words[-1].isalnum() else words)
    sounds = " ".join("".join(sentence) for sentence in sentences)
    for word, (wrong, right) in SOUNDS.items():
        if word in words.lower():
            sounds = sounds.replace(wrong, right)
    return list(sounds)


def render(piper: PiperVoice, words: str) -> Samples:
    lead_in = [*phonemes(piper, LEAD_IN), " "]
    ids = piper.phonemes_to_ids(lead_in + phonemes(piper, words))
    sound, lengths = piper.phoneme_ids_to_audio(ids, STYLE, include_alignments=True)
    # Each phoneme has two ids, and so has the start. The pause is the lead-in's full stop and space.
    starts = np.asarray(lengths).cumsum()[1::2]
    begins, ends = starts[len(lead_in) - 2], starts[len(lead_in)]
    middle = (begins + ends) // 2
    return tidy(sound[middle + np.argmin(loudness(sound)[middle:ends]) :], AUDIBLE)


def mp3_bytes(clip: Samples) -> bytes:
    """Not Ogg, whose files carry a random number and 3 kB of tables each."""
    file = io.BytesIO()
    soundfile.write(file, clip, RATE, format="MP3", compression_level=COMPRESSION, bitrate_mode="VARIABLE")
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", type=Path, help="the voice's .onnx file, in place of the download")
    model = parser.parse_args().model
    folder = SHIPPED / ENGLISH
    folder.mkdir(parents=True, exist_ok=True)
    wanted = {shipped_file(words, ENGLISH): words for words in Phrases().clips()}
    missing = {file: words for file, words in wanted.items() if not file.exists()}
    if missing:
        piper = load(model or download())
        for file, words in missing.items():
            file.write_bytes(mp3_bytes(render(piper, words)))
            print(file.name, flush=True)
    stale = set(folder.glob("*.mp3")) - set(wanted)
    for file in stale:
        file.unlink()
    megabytes = sum(file.stat().st_size for file in wanted) / 1e6
    print(f"Rendered {len(missing)} and deleted {len(stale)}. {len(wanted)} clips take {megabytes:.2f} MB.")


if __name__ == "__main__":
    main()

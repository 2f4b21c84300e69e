"""The English keys against the source. It is read as text, since scripts and templates name keys too."""

import re
from functools import cache
from pathlib import Path

import pytest

import engine
import pi
import web
from pi.words import ENGLISH, catalogue

SPEECH, PAGE = catalogue(ENGLISH).speech.keys(), catalogue(ENGLISH).page.keys()

KEY = r"[a-z][a-z0-9-]*"
# The first argument, when it is a key or a choice between two: `"a" if x else "b"`, or `x ? "a" : "b"`.
FIRST_ARGUMENT = (
    rf"""\s*(?:[^(),\n?]* \? )?["']({KEY})["'](?:(?: if [^,\n]*? else | : )["']({KEY})["'])?\s*[,)]"""
)
BLANK = r"\$?\{[^{}]*\}"


@cache
def source(*patterns):
    root = Path(pi.__file__).parent.parent
    return "\n".join(file.read_text("utf-8") for pattern in patterns for file in root.glob(pattern))


def everything():
    return source(
        *(f"{part.__name__}/**/*.{kind}" for part in (engine, pi, web) for kind in ("py", "js", "html"))
    )


def named(text, callers):
    return {key for keys in re.findall(rf"(?:{callers}){FIRST_ARGUMENT}", text) for key in keys if key}


@cache
def literals():
    """Quoted words, the members of enums, and the fields of the scripts' objects."""
    found = re.findall(r"""(?<=["'`])[\w-]+(?=["'`])|\b[A-Z_]+(?= = auto)|(?<=[{,] )\w+(?=:)""", everything())
    return {word.lower().replace("_", "-") for word in found}


@cache
def moulds():
    """Keys that are put together, as patterns: f"foul-{foul}", `foul-${foul}` and "foul-" ~ foul."""
    jinja = re.sub(
        r"""" ~ \w+(?: ~ "|(?=\)))""", lambda blank: "{}" + '"' * (blank[0][-1] != '"'), everything()
    )
    found = set(re.findall(rf"""["`]((?:[a-z-]|{BLANK})+)["`]""", jinja))
    return [
        re.compile(re.sub(BLANK, blank_pattern, mould))
        for mould in found
        if "{" in mould and "-" in re.sub(BLANK, "", mould)
    ]


def blank_pattern(blank):
    """Any word, unless the blank holds an optional ending: `${bench ? "-bench" : ""}`."""
    ending = re.search(r'\? "(-\w+)" : ""', blank[0])
    return f"(?:{ending[1]})?" if ending else "(.+?)"


def is_used(key):
    """Named in full, or put together from parts that are. Some wordings stand in for a plain key's."""
    fillings = (match.groups() for mould in moulds() if (match := mould.fullmatch(key)))
    return (
        key in literals()
        or (key in SPEECH and key.startswith("robot-") and is_used(key.removeprefix("robot-")))
        or (key in SPEECH and key.endswith(("-short", "-brief")) and is_used(key.rpartition("-")[0]))
        or any(all(part.isdigit() or is_used(part) for part in parts) for parts in fillings)
    )


def test_every_key_is_used():
    assert [key for key in (*SPEECH, *PAGE) if not is_used(key)] == []


@pytest.mark.parametrize("key", ["never-said", "foul-sneezed", "fox-phase-supper", "doctor-camera-wet"])
def test_a_dead_key_would_be_noticed(key):
    assert not is_used(key)


@pytest.mark.parametrize(
    ("files", "callers", "prefix", "keys"),
    [
        (
            "pi/**/*.py",
            r"(?:[._]say|\.line|\.short|\.terse|\.brief|\.full|\.counted)\(|\.to\([\w.]+,",
            "",
            SPEECH,
        ),
        ("pi/**/*.py", r"\b(?:RefusalError|CalibrationError|Fault)\(", "", PAGE),
        ("pi/doctor/*.py", r"\b(?:fine|check|absent|fault)\(", "doctor-", PAGE),
        ("web/**/*.py", r"\b(?:say|RefusalError)\(|\brefuse\(\d+,", "", PAGE),
        ("web/**/*.js", r"\bsay(?:Count)?\(", "", PAGE),
        ("web/**/*.html", r"\bsay\(", "", PAGE),
    ],
    ids=["calls", "refusals", "findings", "routes", "scripts", "templates"],
)
def test_every_key_that_is_named_exists(files, callers, prefix, keys):
    used = {prefix + key for key in named(source(files), callers)}
    assert len(used) > 5
    assert used - keys == set()

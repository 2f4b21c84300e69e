"""The button's labels. The games' own tests of the pages see them in play."""

import ast
from pathlib import Path

import pytest

import pi
from pi.referee.phase import Phase
from pi.referee.state import Meaning
from pi.words import ENGLISH, catalogue


def texts(node):
    """The strings that an expression can come to."""
    if isinstance(node, ast.IfExp):
        return texts(node.body) | texts(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and node.value else set()


def named_meanings():
    for file in Path(pi.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(source)) if "Meaning" in (source := file.read_text("utf-8")) else ():
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("Meaning", "Confirm"):
                yield from (text for argument in node.args for text in texts(argument))


def test_a_phase_cannot_answer_the_button_without_saying_how():
    class Labelled(Phase):
        meaning = Meaning("yes")

        def press(self):
            return self

    with pytest.raises(TypeError, match="Forgetful answers the button"):

        class Forgetful(Labelled):
            def hold(self):
                return self


def test_every_meaning_has_its_words():
    named = set(named_meanings())
    assert {"chant", "ask-undo", "fox-spare"} <= named
    assert [name for name in named if f"does-{name}" not in catalogue(ENGLISH).page] == []

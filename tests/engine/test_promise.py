"""These names are public for good. More may be added, on purpose, but none taken away."""

import doctest
import re
from pathlib import Path

import pytest

import engine
import engine.fox

PAGE = Path(__file__).parents[2] / "docs/engine.md"
HEIST = """
    Board Foul PATH Place Mode PIECES ROBOT Setup Variant
    Adjusted Event Fouled Froze HandedOver Linked MovedLate Overruled Pardoned
    Picked Placed Repicked Signs Tapped Undone
    Clues Game History PublicView Round public_view
    Dice InvalidError OutOfTurnError RulesError
"""
FOX = """
    BAG_LIMIT Bag GOALS KINDS LOOT SUPPLY Setup TRICKS
    Adjusted Corrected Dealt Emptied Event Scored Spared Stole Tapped Undone
    Count Game History Phase Reason Round Score score
"""


@pytest.mark.parametrize(("package", "names"), [(engine, HEIST), (engine.fox, FOX)], ids=["heist", "fox"])
def test_the_exports_are_those_that_were_promised(package, names):
    assert {name for name in package.__all__ if hasattr(package, name)} == set(names.split())


def test_the_engines_page_names_every_export():
    named = re.findall(r"`(\w+)`", PAGE.read_text("utf-8"))
    assert {*engine.__all__, *engine.fox.__all__} - set(named) == set()


def test_the_examples_on_the_engines_page_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 30) == (0, True)

"""Teaches the virtual table's sheets and pieces, as a parent would."""

from pi.games.fox.formats import TaughtPieces
from pi.games.fox.library import SetLibrary
from pi.games.fox.sim.table import FoxTable

SET_NAME = "The virtual table"


def add_to_library(table: FoxTable, library: SetLibrary) -> str:
    """The id of the table's set, which is taught only if the library lacks it."""
    taught = TaughtPieces.of(table.calibration(), SET_NAME)
    known = next((each.id for each in library.sets() if each.taps == taught.taps), None)
    return known or library.save(SET_NAME, taught)

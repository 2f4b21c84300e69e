"""Teaches the virtual table's sheets and pieces, as a parent would."""

from pi.games.fox.formats import TaughtPieces
from pi.games.fox.library import SetShelf
from pi.games.fox.sim.table import FoxTable

SET_NAME = "The virtual table"


def shelve(table: FoxTable, shelf: SetShelf) -> str:
    """The id of the table's set, which is taught only if the shelf lacks it."""
    taught = TaughtPieces.of(table.lesson(), SET_NAME)
    known = next((each.id for each in shelf.sets() if each.taps == taught.taps), None)
    return known or shelf.keep(SET_NAME, taught)

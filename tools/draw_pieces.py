"""Writes the pages' pictures of the Master Fox pieces. Run it after changing pi/games/fox/art/pieces.py."""

from pathlib import Path

from pi.drawing.shapes import INK, Colour, Shape
from pi.games.fox.art.pieces import PAINTS, piece

FOLDER = Path(__file__).parents[1] / "web/static/games/master-fox/pieces"
EDGE_MM = 1.2


def svg(kind: str) -> str:
    """A dark edge keeps a pale piece visible on a pale card."""
    body, *details = piece(kind)
    reach = round(max(abs(mm) for point in body.outline for mm in point) + EDGE_MM)
    edge = f' stroke="{_hex(INK)}" stroke-width="{EDGE_MM}" stroke-linejoin="round"'
    shapes = "".join([_polygon(body, edge), *map(_polygon, details)])
    frame = f"{-reach} {-reach} {2 * reach} {2 * reach}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{frame}">{shapes}</svg>\n'


def _polygon(shape: Shape, more: str = "") -> str:
    # Adding zero drops the sign of -0.0, which differs between machines.
    points = " ".join(f"{round(x, 1) + 0:g},{round(-y, 1) + 0:g}" for x, y in shape.outline)
    return f'<polygon fill="{_hex(shape.colour or INK)}"{more} points="{points}"/>'


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in PAINTS:
        (FOLDER / f"{name}.svg").write_text(svg(name), encoding="utf-8")

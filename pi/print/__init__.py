"""The printable games: sheets drawn in millimetres, and bound into a PDF."""

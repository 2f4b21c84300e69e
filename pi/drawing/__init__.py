"""Plain polygons in millimetres, which any back end can draw."""

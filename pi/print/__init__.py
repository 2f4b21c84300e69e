"""Printing a game: pages drawn in millimetres, and bound into a PDF."""

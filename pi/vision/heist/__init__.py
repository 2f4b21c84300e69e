"""Reads a Garden Heist board from pictures."""

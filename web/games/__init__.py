"""Each game's own routes."""

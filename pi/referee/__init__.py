"""The referee: the only writer of game state. Each game builds its own on these parts."""

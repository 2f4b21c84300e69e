"""The running Pi: it seats a referee for each game, and serves the pages and the devices."""

"""Garden Heist, as the referee runs it."""

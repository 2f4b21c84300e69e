"""Garden Heist's original art."""

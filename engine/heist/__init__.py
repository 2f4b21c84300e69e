"""The rules of Garden Heist. `engine` exports the names that are promised."""

"""A round: between, mission, search, look, confirm, theft, and between again.

The modules lead to each other, so each imports the others as modules.
"""

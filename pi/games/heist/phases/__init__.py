"""The referee's states. docs/playing.md has the table of what each gesture does in each.

A round runs start, chant, freeze, pick, between, and imports run the same way. `WaysBack` closes the loop.
"""

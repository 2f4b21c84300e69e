"""The referee's states. docs/playing.md has the table of what each gesture does in each.

The phases lead to one another in a circle, so they import each other as modules, not by name.
"""

"""Each game's own routes, in a module that is named as its templates and scripts are."""

from importlib import import_module

from flask import Blueprint


def teaching_routes(game: str, teaching: object) -> Blueprint:
    routes: Blueprint = import_module(f"{__name__}.{game.replace('-', '_')}").blueprint(teaching)
    return routes

"""What a paired device may do: start and correct games, look back on them, and change settings."""

from functools import partial

from flask import Blueprint, Response, jsonify, render_template

from web.bodies import acknowledge, json_object
from web.protocols import Controls

EXPORT_TYPES = {"json": "application/json", "csv": "text/csv"}
# SQLite's whole numbers end somewhere.
_GAME = "<int(max=999999999):game_id>"


def controls_blueprint(controls: Controls) -> Blueprint:
    routes = Blueprint("controls", __name__)
    for page in ("play", "new", "games", "settings"):
        routes.add_url_rule(f"/{page}", f"{page}_page", partial(render_template, f"{page}.html"))
    routes.add_url_rule(f"/games/{_GAME}", "game_page", partial(render_template, "game.html"))
    _add_play(routes, controls)
    _add_past_games(routes, controls)
    return routes


def _add_play(routes: Blueprint, controls: Controls) -> None:
    @routes.get("/api/choices")
    def choices() -> Response:
        return jsonify(dict(controls.choices()))

    @routes.post("/api/start")
    def start() -> Response:
        controls.start(json_object())
        return Response(status=204)

    @routes.post("/api/command")
    def command() -> Response:
        return acknowledge(controls.command(json_object()))

    @routes.get("/api/settings")
    def settings() -> Response:
        return jsonify(dict(controls.settings()))

    @routes.post("/api/settings")
    def change_settings() -> Response:
        controls.change_settings(json_object())
        return Response(status=204)


def _add_past_games(routes: Blueprint, controls: Controls) -> None:
    @routes.get("/api/games")
    def games() -> Response:
        return jsonify(dict(controls.games()))

    @routes.get("/api/games.<any(json, csv):form>")
    def export(form: str) -> Response:
        saved_as = {"Content-Disposition": f"attachment; filename=games.{form}"}
        return Response(controls.export(form), mimetype=EXPORT_TYPES[form], headers=saved_as)

    @routes.get(f"/api/games/{_GAME}")
    def game(game_id: int) -> Response:
        return jsonify(dict(controls.game(game_id)))

    @routes.post(f"/api/games/{_GAME}/resume")
    def resume(game_id: int) -> Response:
        controls.resume_game(game_id)
        return Response(status=204)

    @routes.post(f"/api/games/{_GAME}/delete")
    def delete(game_id: int) -> Response:
        controls.delete_game(game_id)
        return Response(status=204)

"""The routes that anyone may use: the tally, the public state, the referee's voice and its address."""

from flask import Blueprint, Response, abort, jsonify, render_template, request

from web.guard import public
from web.polling import LongPoll
from web.protocols import Address, Tally
from web.words import refuse


def tally_blueprint(tally: Tally, address: Address | None) -> Blueprint:
    routes, long_poll = Blueprint("tally", __name__), LongPoll()
    tally.subscribe(long_poll.publish)
    routes.record_once(lambda setup: setup.app.extensions.update(long_poll=long_poll))

    @routes.get("/")
    @public
    def page() -> str:
        return render_template("tally.html")

    @routes.get("/api/state")
    @public
    def state() -> Response:
        if seen := request.args.get("seen"):
            long_poll.wait(seen)
        version, now = tally.snapshot()
        response = jsonify(dict(now))
        response.headers["Edition"] = version
        return response

    @routes.get("/api/calls/<int:call_id>.wav")
    @public
    def sound(call_id: int) -> Response:
        wav = tally.sound(call_id)
        if wav is None:
            refuse(404, "error-no-sound", call=call_id)
        return Response(wav, mimetype="audio/wav")

    @routes.get("/api/address")
    @public
    def where() -> Response:
        return jsonify(url=address.url() if address else None)

    @routes.get("/api/address.svg")
    @public
    def qr_code() -> Response:
        drawing = address.qr_svg() if address else None
        if drawing is None:
            abort(404)
        return Response(drawing, mimetype="image/svg+xml")

    return routes

"""The application factory."""

from typing import Any

from flask import Flask, Response, request
from flask_cors import CORS

from validator import limits, settings
from validator.api import decks, formats, observe, operations, problems, web
from validator.service import Service

_FIELDS_BESIDE_FILES = 100
_PREFLIGHT_SECONDS = 3600


def create_app() -> Flask:
    """The app, set up from the environment. A broken custom ruleset raises here."""
    app = Flask(__name__, static_folder=None)
    app.config.update(
        MAX_CONTENT_LENGTH=limits.BODY_BYTES.most,
        MAX_FORM_MEMORY_SIZE=limits.BODY_BYTES.most,
        MAX_FORM_PARTS=limits.BATCH_DECKS.most + _FIELDS_BESIDE_FILES,
    )
    app.url_map.merge_slashes = False
    service = app.extensions["validator"] = Service()
    service.check_custom_rulesets()
    app.wsgi_app = observe.Observer(app)  # type: ignore[method-assign]
    problems.install(app)
    if origins := settings.cors_origins():
        _allow_origins(app, origins)
    for module in decks, formats, operations, web:
        app.register_blueprint(module.blueprint)
    return app


def _allow_origins(app: Flask, origins: list[str]) -> None:
    is_open = origins == ["*"]
    CORS(
        app,
        origins=origins,
        send_wildcard=is_open,
        always_send=is_open,
        vary_header=False,
        methods=["GET", "POST"],
        expose_headers=["ETag", "X-Request-ID"],
        max_age=_PREFLIGHT_SECONDS,
    )
    add_headers = app.after_request_funcs[None].pop()

    @app.after_request
    def only_for_browsers(response: Response) -> Any:
        """A POST without an Origin is no browser's, and its answer is never cached."""
        environ = request.environ
        if "HTTP_ORIGIN" not in environ and environ["REQUEST_METHOD"] == "POST":
            return response
        if not is_open:
            response.vary.add("Origin")
        return add_headers(response)

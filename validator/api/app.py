"""The application factory."""

from flask import Flask
from flask_cors import CORS

from validator import limits, settings
from validator.api import decks, formats, observe, operations, problems, web
from validator.service import Service


def create_app() -> Flask:
    """The app, set up from the environment. A broken custom ruleset raises here."""
    app = Flask(__name__, static_folder=None)
    app.config.update(
        MAX_CONTENT_LENGTH=limits.BODY_BYTES.most,
        MAX_FORM_MEMORY_SIZE=limits.BODY_BYTES.most,
        MAX_FORM_PARTS=limits.BATCH_DECKS.most + 100,
    )
    app.url_map.merge_slashes = False
    service = app.extensions["validator"] = Service()
    service.check_custom_rulesets()
    observe.install(app)
    problems.install(app)
    if origins := settings.cors_origins():
        CORS(
            app,
            origins=origins,
            send_wildcard=origins == ["*"],
            always_send=False,
            methods=["GET", "POST"],
            expose_headers=["ETag", "X-Request-ID"],
            max_age=3600,
        )
    for module in decks, formats, operations, web:
        app.register_blueprint(module.blueprint)
    return app

"""A bare Flask route, the ceiling for any Flask service."""

from flask import Flask, request

from validator.api.body import GATHERED
from validator.api.gateway import Gateway

app = Flask(__name__)


@app.post("/v1/validate")
def echo():
    return request.environ.get(GATHERED) or request.get_data()


@app.get("/healthz")
def health():
    return ""


class BehindGateway(Gateway):
    """The echo, served the way that `serve` serves our app."""

    def __init__(self) -> None:
        super().__init__()
        self._app = app

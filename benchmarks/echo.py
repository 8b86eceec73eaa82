"""A bare Flask route, the ceiling for any Flask service."""

from flask import Flask, request

app = Flask(__name__)


@app.post("/v1/validate")
def echo():
    return request.get_data()


@app.get("/healthz")
def health():
    return ""

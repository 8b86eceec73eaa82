"""The REST service. Any WSGI server can run `validator.api:create_app()`."""

from validator.api.app import create_app

__all__ = ["create_app"]

"""The outputs for a run of decks, by name and by media type."""

from importlib import import_module
from typing import NamedTuple

from validator.report.model import Json


class Output(NamedTuple):
    """`module` holds `render_run`, and is imported only when it is used."""

    module: str
    media_types: tuple[str, ...]
    needs_lists: bool = False

    def render(self, run: Json) -> str:
        rendered: str = import_module(f"validator.report.{self.module}").render_run(run)
        return rendered


OUTPUTS = {
    "json": Output("json_text", ("application/json",)),
    "text": Output("text", ("text/plain",)),
    "junit": Output("junit", ("application/xml", "application/junit+xml", "text/xml")),
    "github": Output("github", ("text/x-github-annotations",)),
    "markdown": Output("markdown", ("text/markdown",)),
    "csv": Output("csv_sheet", ("text/csv",)),
    "html": Output("html", ("text/html",), needs_lists=True),
}

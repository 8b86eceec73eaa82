"""The Python API."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from validator.report.model import Report
from validator.service import Service, define_custom_cards


class Validator:
    """Judges decks. It is safe to share between threads, and never uses the network.

    `cards` is a pinned snapshot; without it the synced one is used, or else the built-in one.
    `rulesets` lists folders of further rulesets, in place of `VALIDATOR_RULESETS`.
    """

    def __init__(
        self,
        *,
        cards: str | os.PathLike[str] | None = None,
        rulesets: Iterable[str | os.PathLike[str]] | None = None,
    ) -> None:
        folders = None if rulesets is None else [Path(folder) for folder in rulesets]
        self._service = Service(Path(cards) if cards else None, folders)

    def validate(
        self,
        decklist: str | bytes | Mapping[str, Any],
        format: str | os.PathLike[str] | None = None,
        parameters: Mapping[str, Any] | None = None,
        *,
        commanders: Sequence[str] | None = None,
        custom_cards: Sequence[Mapping[str, Any]] | None = None,
        ruleset: str | Mapping[str, Any] | None = None,
        clean: bool = False,
        names: Literal["lenient", "exact"] = "lenient",
    ) -> Report:
        """Judge a list given as text, as a file's bytes, or as a map of zones to entries.

        `format` is an ID or alias, or a `Path` to a YAML file. `ruleset` is YAML text or a
        mapping, and extends `format` unless it says otherwise. `names="exact"` reads no
        shortened name. Raises `ValidatorError` if the deck cannot be judged at all.
        """
        return self._service.validate(
            decklist,
            format,
            parameters=parameters,
            commanders=[commanders] if isinstance(commanders, str) else commanders or (),
            custom_cards=define_custom_cards(custom_cards),
            ruleset=ruleset,
            clean=clean,
            names=names,
        )

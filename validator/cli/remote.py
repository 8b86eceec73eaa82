"""Sends `check`'s files to a running service."""

import json
from pathlib import Path
from typing import Any

import requests

from validator.cli.common import read_file
from validator.errors import InputError, ValidatorError
from validator.event.batch import BatchDefaults
from validator.event.registration import Columns
from validator.report.model import Json
from validator.ruleset.document import INLINE_ID
from validator.version import VERSION

_TIMEOUT = (5, 300)


def judge_remotely(
    server: str,
    files: list[tuple[str, bytes]],
    defaults: BatchDefaults,
    custom_cards: object,
    columns: Columns,
) -> list[Json]:
    form: dict[str, Any] = {
        "commander": list(defaults.commanders),
        "clean": str(defaults.clean).lower(),
        "names": defaults.names,
        "parameters": json.dumps(defaults.parameters),
        "custom_cards": json.dumps(custom_cards),
        **{f"{role}_column": header for role, header in columns._asdict().items()},
    }
    parts: list[tuple[str, tuple[str, bytes]]] = [("file", file) for file in files]
    if isinstance(defaults.format, Path):
        parts.append(("ruleset", (defaults.format.name, read_file(str(defaults.format)))))
    else:
        form["format"] = defaults.format
    if not server.startswith(("http://", "https://")):
        raise InputError(f"--server takes a URL, such as http://{server}.")
    url = f"{server.rstrip('/')}/v1/validate/batch"
    headers = {"Accept": "application/json", "User-Agent": f"deck-validator/{VERSION}"}
    try:
        response = requests.post(url, data=form, files=parts, headers=headers, timeout=_TIMEOUT)
    except (requests.RequestException, ValueError) as error:
        raise InputError(
            f"Cannot reach the service at {server} ({type(error).__name__})."
        ) from None
    try:
        answer = response.json()
        if response.status_code != 200:
            raise ValidatorError(f"The service answered {response.status_code}: {answer['detail']}")
        results: list[Json] = answer["results"]
        if not results or not all("verdict" in result and "origin" in result for result in results):
            raise KeyError
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{url} answered {response.status_code}, and not as a deck-validator does."
        ) from None
    for result in results:
        if isinstance(defaults.format, Path) and result["format"] == INLINE_ID:
            result["format"] = defaults.format.stem
    return results

"""Whether syncs fetch combos. It is a file of its own, so that it outlasts a failed download."""

import os
from pathlib import Path

from validator.errors import CardDataError

_MARKER = "fetch-combos"


def is_on(folder: Path) -> bool:
    return os.path.exists(folder / _MARKER)


def turn_on(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _MARKER).touch()
    except OSError as error:
        raise CardDataError(
            f"{folder}: {error.strerror}. Set VALIDATOR_DATA_DIR to a folder that can be written."
        ) from None


def turn_off(folder: Path) -> None:
    (folder / _MARKER).unlink(missing_ok=True)

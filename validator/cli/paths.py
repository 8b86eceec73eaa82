"""Finds the files that `check` is pointed at."""

import glob
import os
from collections.abc import Collection, Iterator

from validator.errors import InputError
from validator.event.files import is_documentation, is_other_than_a_deck


def find_files(written: Collection[str], own_files: Collection[str]) -> list[str]:
    """Each file once. `own_files` are the run's reports and inputs, which a folder may hold."""
    skipped = {os.path.abspath(name) for name in own_files}
    found: dict[str, str] = {}
    for path in written:
        # A shell's `decks/*` and a commit hook name every file, as a folder does.
        if len(written) > 1 and is_documentation(path) and os.path.isfile(path):
            continue
        if path == "-" or (os.path.exists(path) and not os.path.isdir(path)):
            if path != "-" and os.path.abspath(path) in skipped:
                raise InputError(
                    f"{path} is given as a deck, and also as an output or another input."
                )
            found.setdefault(os.path.abspath(path), path)
            continue
        matches = [path] if os.path.isdir(path) else sorted(glob.glob(path, recursive=True))
        if not matches:
            raise InputError(f"There is no file or folder {path}.")
        for name in (name for match in matches for name in _files_in(match)):
            if os.path.abspath(name) not in skipped:
                found.setdefault(os.path.abspath(name), name)
    return [name if name == "-" else _as_written(name) for name in found.values()]


def _files_in(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        if not is_other_than_a_deck(os.path.basename(path)):
            yield path
        return
    for folder, subfolders, names in os.walk(path, onerror=_refuse):
        subfolders[:] = sorted(name for name in subfolders if not is_other_than_a_deck(name))
        yield from (
            os.path.join(folder, name) for name in sorted(names) if not is_other_than_a_deck(name)
        )


def _refuse(error: OSError) -> None:
    raise InputError(f"Cannot read the folder {error.filename}: {error.strerror}.")


def _as_written(name: str) -> str:
    """With forward slashes and no leading dot, as a CI system knows a repository's files."""
    return name.replace(os.sep, "/").removeprefix("./")

"""Finds rulesets by ID or alias. A file is read only when it is needed."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from validator.cards.names import fold
from validator.errors import InputError, UnknownFormatError
from validator.ruleset.checked import CheckedCache
from validator.ruleset.document import Document, as_list, read_document
from validator.settings import SHIPPED
from validator.wording import MOST_SUGGESTIONS, join, nearest, quoted

YAML_SUFFIXES = (".yaml", ".yml")
LONGEST_FORMAT_NAME = 100


class Catalog:
    """A user's ruleset wins over a shipped one of its name, so a new release never displaces it."""

    def __init__(self, folders: Iterable[Path], cache: CheckedCache) -> None:
        self.cache = cache
        self._shipped = {path.stem: path for path in sorted((SHIPPED / "rulesets").rglob("*.yaml"))}
        self._custom: dict[str, Path] = {}
        for folder in folders:
            if not folder.is_dir():
                raise InputError(f"The folder of rulesets {folder} does not exist.")
            for path in sorted(folder.iterdir()):
                if path.suffix in YAML_SUFFIXES and not path.name.startswith("."):
                    self._custom.setdefault(path.stem, path)
        self._documents: dict[Path, Document] = {}

    def format(self, name: str) -> Document:
        document = self.find(name)
        if document is None or document.get("abstract"):
            raise self.unknown(name)
        return document

    def find(self, name: str, shipped_only: bool = False) -> Document | None:
        """By ID, or by a name or alias in any case and punctuation."""
        path = (None if shipped_only else self._custom.get(name)) or self._shipped.get(name)
        if path:
            return self._read(path)
        document = self._by_alias.get(fold(name[:LONGEST_FORMAT_NAME]))
        return self.find(document.id, shipped_only) if document else None

    def file(self, path: Path) -> Document:
        """Read afresh, since its author may be at work on it."""
        shipped = self._shipped.get(path.stem)
        return read_document(
            path, self.cache, bool(shipped and shipped.resolve() == path.resolve())
        )

    def formats(self) -> list[Document]:
        documents = (self._read(path) for _, path in sorted((self._shipped | self._custom).items()))
        return [document for document in documents if not document.get("abstract")]

    def custom_formats(self) -> list[Document]:
        return list(map(self._read, self._custom.values()))

    def unknown(self, name: str) -> UnknownFormatError:
        ids = [document.id for document in self.formats()]
        near = [*nearest(name, ids), *(self._by_alias[a].id for a in nearest(name, self._by_alias))]
        listed = "" if near else f" The formats are {join(ids)}."
        return UnknownFormatError(
            f"Unknown format {quoted(name)}.{listed}",
            suggestions=list(dict.fromkeys(near))[:MOST_SUGGESTIONS],
        )

    @cached_property
    def _by_alias(self) -> dict[str, Document]:
        documents = sorted(self.formats(), key=lambda document: not document.shipped)
        names = {fold(document.name): document for document in reversed(documents)}
        aliases = {fold(a): each for each in documents for a in as_list(each.get("aliases"))}
        return names | aliases | {fold(document.id): document for document in documents}

    def _read(self, path: Path) -> Document:
        if path not in self._documents:
            shipped = self._shipped.get(path.stem) == path
            self._documents[path] = read_document(path, self.cache, shipped)
        return self._documents[path]

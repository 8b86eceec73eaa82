"""Read-only card data: cards by name, ID or printing, loaded as they are asked for."""

import json
import sqlite3
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from validator.budget import apart, spend
from validator.cache import Memo
from validator.cards import snapshot_file
from validator.cards.card import Card
from validator.cards.index import CardIndex
from validator.cards.names import fold
from validator.cards.printing import PRICE_FIELDS, Printing
from validator.cards.sets import NO_SET, CardSet, Sets
from validator.cards.snapshot_file import EXTRAS_KEY, Extra, NameRank
from validator.errors import CardDataError

ID_KINDS = ("scryfall_id", "oracle_id", "arena_id", "mtgo_id")
LONGEST_NAME = 300
BUILT_IN_SOURCE = "starter"
SECONDS_A_DAY = 86_400
NAMES_A_QUERY = 128

_LONGEST_SET_NAME = 80
_LONGEST_NUMBER = 20
_CARDS_KEPT = 16_000
_LEGALITIES_KEPT = 10_000
_LOOKUPS_KEPT = 20_000
_SEARCHES_KEPT = 2_000
_BUILT_KEPT = 16
_WORD_LISTS_KEPT = 1_024
_ROWS_A_READ = 1_000
_STEPS_A_QUERY = 15
_KEYS_A_STEP = 8
_PLAYABLE = ("legal", "restricted")
_ID_CONDITIONS = {
    "scryfall_id": "scryfall_id = ?1",
    "arena_id": "arena_id = ?1",
    "mtgo_id": "mtgo_id = ?1 OR mtgo_foil_id = ?1",
}
_PRINTING_FIELDS = {"set": "set_code", "rarity": "rarity", "games": "games"}
_parse_json = msgspec.json.Decoder(dict[str, Any]).decode
_PRINTING_COLUMNS = "set_code, number, rarity, released_at, games, flags, legalities"
_EXTRA_COLUMNS = ", ".join(["artist", "border", "frame", *PRICE_FIELDS])

Result = TypeVar("Result")
# A line's count, name, card, set code, collector number, printing, and clue to its dialect.
# A bare tuple, since Python unpacks no other kind as quickly.
PlainLine = tuple[int, str, Card, str, str, Printing | None, str]


class Snapshot:
    """`damaged` turns true when a read fails, so that its owner can replace it."""

    def __init__(self, database: sqlite3.Connection, snapshot_id: str) -> None:
        self._database = database
        self._lock = threading.Lock()
        self.damaged = False
        self.on_damage: Callable[[], None] = lambda: None
        self.id = snapshot_id
        meta = dict(self.rows("SELECT key, value FROM meta"))
        self.source: str = meta["source"]
        self.updated_at: str = meta["updated_at"]
        # The built-in cards have the bans of later days than their own.
        self.bans_day: str = meta.get("bans_day", self.today)
        self.download: str = meta.get("download", "")
        self.date_is_guessed = not (self.download or "date_stated" in meta or self.is_starter)
        self.card_count = int(meta["card_count"])
        self.legality_keys = frozenset(meta["legality_keys"].split())
        self.vocabulary = {"type": meta["type_words"], "keyword": meta["keywords"]}
        # A sync builds such a file again, even from the same download.
        self.predates_extras = EXTRAS_KEY not in meta
        extras = meta.get(EXTRAS_KEY, "").split()
        self.extras = frozenset(extra for extra in Extra if extra.name in extras)
        self._columns = _PRINTING_COLUMNS
        if not (self.predates_extras or self.is_starter):
            self._columns += f", {_EXTRA_COLUMNS}"
        self._text_terms = frozenset(json.loads(meta.get("text_terms", "[]")))
        self._updated = datetime.fromisoformat(self.updated_at).timestamp()
        self._cards = Memo(self._load_card, _CARDS_KEPT)
        self._legalities = Memo(self._load_legalities, _LEGALITIES_KEPT)
        # One object for each amount, however many printings cost that.
        self._amounts: Memo[int | None, int] = Memo(lambda cents: cents or 0, _LOOKUPS_KEPT)
        self._printed = Memo(self._load_printed, _LOOKUPS_KEPT)
        self._searches: Memo[tuple[Callable[[Snapshot, str], Any], str], Any] = Memo(
            lambda asked: asked[0](self, asked[1]), _SEARCHES_KEPT
        )
        self._built = Memo(self._build_for_all, _BUILT_KEPT)
        self._claims = Memo(self._named, _SEARCHES_KEPT)
        self.by_name = Memo(self._find, _LOOKUPS_KEPT)
        # For the text reader: lines that mean the same in any list.
        self.plain_lines: dict[str, PlainLine] = {}
        # Whatever holds on to cards, and must let go when they are all loaded anew.
        self.card_caches: list[dict[Any, Any]] = [
            self._cards,
            self.by_name,
            self._printed,
            self.plain_lines,
        ]
        # Filled by the first search.
        self.index: CardIndex | None = None
        self._every: Mapping[int, Card] = {}

    @classmethod
    def open(cls, path: Path, verify: bool = True) -> Self:
        """`verify` reads the whole file to check it against its digest."""
        database, digest = snapshot_file.connect(path, verify)
        try:
            return cls(database, digest.hex()[: snapshot_file.ID_LENGTH])
        except (KeyError, ValueError) as error:
            raise CardDataError(f"{path} is damaged: its description lacks {error}.") from None

    def close(self) -> None:
        self._database.close()

    @property
    def is_starter(self) -> bool:
        """Whether these are the built-in cards, which have no text, IDs or collector numbers."""
        return self.source == BUILT_IN_SOURCE

    def can_answer(self, text_term: str) -> bool:
        """Whether it can tell which cards match a selector term that reads rules text."""
        return not self.is_starter or text_term in self._text_terms

    @cached_property
    def has_patchy_printings(self) -> bool:
        """Whether these are built-in cards whose sources do not even give each card a set."""
        query = "SELECT 1 FROM printings WHERE set_code = '' LIMIT 1"
        return self.is_starter and bool(self.rows(query))

    @cached_property
    def today(self) -> str:
        """The date on which decks are judged, so that a pinned snapshot keeps its verdicts."""
        return self.updated_at.partition("T")[0]

    def age_seconds(self) -> float:
        return time.time() - self._updated

    def is_dated_ahead(self) -> bool:
        """By more than a wrong time zone explains."""
        return self.age_seconds() < -SECONDS_A_DAY

    def pool_sizes(self) -> Counter[str]:
        """How many cards may be played under each legality key that has any."""
        sizes: Counter[str] = Counter()
        for row, cards in self.rows("SELECT legalities, count(*) FROM cards GROUP BY 1"):
            statuses = self._load_legalities(row).items()
            sizes.update({key: cards for key, status in statuses if status in _PLAYABLE})
        return sizes

    def has_field(self, field: str, cards: int = 1) -> bool:
        """Whether so many cards have a value for one of Scryfall's fields."""
        if column := _PRINTING_FIELDS.get(field):
            query = f"SELECT DISTINCT card FROM printings WHERE {column} != ? LIMIT ?"
            return len(self.rows(query, "", cards)) == cards
        query = "SELECT id FROM cards WHERE instr(facts, ?) LIMIT ?"
        return len(self.rows(query, f'"{field}":', cards)) == cards

    def find(self, name: str) -> Card | None:
        """The card of that name, if there is exactly one."""
        return self.by_name[name] if len(name) <= LONGEST_NAME else None

    def load_named(self, names: Iterable[str]) -> None:
        """Readies `find` for up to `NAMES_A_QUERY` names, with one query in place of two each."""
        wanted = {fold(n): n for n in names if n not in self.by_name and len(n) <= LONGEST_NAME}
        if not wanted:
            return
        # Padded to a few lengths, so that SQLite has few statements to prepare and to keep.
        keys = [*wanted, *[next(iter(wanted))] * (-len(wanted) % _KEYS_A_STEP)]
        query = "SELECT key, id, legalities, facts FROM names JOIN cards ON id = card WHERE key IN"
        rows = self.rows(f"{query} ({','.join('?' * len(keys))})", *keys)
        claims = Counter([row[0] for row in rows])
        for key, row, legalities, facts in rows:
            if claims[key] == 1:  # `namesakes` chooses among several.
                card = self._cards.get(row) or self._every.get(row)
                card = card or self._cards.keep(row, self._card(row, legalities, facts))
                self.by_name.keep(wanted[key], card)

    def namesakes(self, name: str) -> list[Card]:
        """The cards that have the best claim to a name. Several mean that it is ambiguous."""
        rows = self._claims[name] if len(name) <= LONGEST_NAME else self._named(name)
        cards = [self._cards[card] for rank, card in rows if rank == rows[0][0]]
        if len(cards) < 2:
            return cards
        # "Lava, Axe" is a playtest card, but a playtest namesake never beats a legal card.
        spelled = name.casefold()
        cards = [card for card in cards if card.name.casefold() == spelled] or cards
        cards = [card for card in cards if card.is_played] or cards
        cards = [card for card in cards if fold(card.name) == fold(name)] or cards
        cards.sort(key=self._seniority)
        by_name = {card.name: card for card in reversed(cards)}
        return list(by_name.values())[: 1 if rows[0][0] == NameRank.NON_CARD else None]

    def recall(self, search: Callable[["Snapshot", str], Result], text: str) -> Result:
        """The result of a search through all names, which is kept for the next time."""
        result: Result = self._searches[search, text]
        return result

    def build_once(self, build: Callable[["Snapshot"], Result]) -> Result:
        result: Result = self._built[build]
        return result

    def _build_for_all(self, build: Callable[["Snapshot"], Any]) -> Any:
        with apart():
            return build(self)

    def card_in_row(self, row: int) -> Card:
        return self._cards[row]

    def every_card(self) -> Iterator[tuple[int, Card]]:
        """Each card and game piece, with its row. None is kept in memory."""
        for (row,) in self.rows("SELECT id FROM cards ORDER BY id"):
            yield row, self._load_card(row)

    def card_rows(
        self,
    ) -> Iterator[tuple[int, dict[str, Any], Mapping[str, str], tuple[Printing, ...]]]:
        """Each card's row, facts, statuses and printings, read in bulk."""
        printing: Callable[..., Printing] = self._printing
        if self.is_starter:  # With no collector numbers, many printings are alike.
            printing = lru_cache(maxsize=_LOOKUPS_KEPT)(printing)
        ((last,),) = self.rows("SELECT coalesce(max(id), 0) FROM cards")
        of_cards = "SELECT id, legalities, facts FROM cards WHERE id BETWEEN ? AND ?"
        of_printings = f"SELECT card, {self._columns} FROM printings WHERE card BETWEEN ? AND ?"
        for first in range(0, last + 1, _ROWS_A_READ):
            span = first, first + _ROWS_A_READ - 1
            printings: dict[int, list[Printing]] = {}
            for card, *row in self.rows(of_printings, *span):
                printings.setdefault(card, []).append(printing(*row))
            for card, legalities, text in self.rows(of_cards, *span):
                facts = self.decoded(_parse_json, text)
                yield card, facts, self._legalities[legalities], tuple(printings.get(card, ()))

    def use_cards(self, by_row: Mapping[int, Card]) -> None:
        """Answer with these cards, and let go of those that were loaded before."""
        self._every = by_row
        for cache in self.card_caches:
            cache.clear()

    def drop_caches(self) -> None:
        for cache in *self.card_caches, self._searches:
            cache.clear()
        if self.index:
            self.index.derived.clear()

    def is_token_name(self, name: str) -> bool:
        return any(self._cards[card].non_card_kind == "token" for _, card in self._named(name))

    def oracle_id(self, card: Card) -> str | None:
        """None for a custom card, and for the built-in ones."""
        query = "SELECT id, oracle_id FROM names JOIN cards ON id = card WHERE key = ?"
        rows = self.rows(query, fold(card.name)) if card.defined_by == "scryfall" else ()
        return next((found for row, found in rows if self._cards[row].facts == card.facts), None)

    def find_by_id(self, kind: str, identifier: str | int) -> tuple[Card | None, Printing | None]:
        if self.is_starter:
            return None, None
        if kind == "oracle_id":
            rows = self.rows("SELECT id FROM cards WHERE oracle_id = ?", identifier)
            return self._cards[rows[0][0]] if rows else None, None
        query = f"SELECT card, {self._columns} FROM printings WHERE {_ID_CONDITIONS[kind]}"
        for card, *row in self.rows(query, identifier):
            return self._cards[card], self._printing(*row)
        return None, None

    def find_printed(self, set_code: str, number: str) -> list[tuple[Card, Printing]]:
        """What a set code and collector number may mean; a client's code can be another set's."""
        if self.is_starter:
            return []
        number = number.lower().partition("/")[0][:_LONGEST_NUMBER]
        return self._printed[set_code.lower()[:_LONGEST_SET_NAME], number]

    def set_codes(self, written: str) -> list[str]:
        return self.sets.codes(written)

    @cached_property
    def sets(self) -> Sets:
        return Sets({row[0]: CardSet(*row) for row in self.rows("SELECT * FROM sets")})

    @cached_property
    def frames(self) -> set[str]:
        """Every edition and effect of a frame that some printing has."""
        if Extra.FRAMES not in self.extras:
            return set()
        rows = self.rows("SELECT DISTINCT frame FROM printings")
        return {word for (frame,) in rows for word in frame.split()}

    @cached_property
    def name_keys(self) -> list[str]:
        """Every folded name of a real card, in order, for the search for near names."""
        query = "SELECT DISTINCT key FROM names WHERE rank < ? ORDER BY key"
        return [key for (key,) in self.rows(query, NameRank.NON_CARD)]

    @cached_property
    def name_words(self) -> set[str]:
        return words_of(" ".join(name for (name,) in self.rows("SELECT name FROM cards")))

    def _named(self, name: str) -> list[Any]:
        return self.rows("SELECT rank, card FROM names WHERE key = ? ORDER BY 1, 2", fold(name))

    def _seniority(self, card: Card) -> tuple[str, str]:
        """The built-in cards are stored in the order that their text would give."""
        if self.is_starter:
            return card.released_at or self.today, ""
        return card.released_at, card.full_text

    def _find(self, name: str) -> Card | None:
        cards = self.namesakes(name)
        return cards[0] if len(cards) == 1 else None

    def _load_card(self, card: int) -> Card:
        if loaded := self._every.get(card):
            return loaded
        query = "SELECT id, legalities, facts FROM cards WHERE id = ?"
        return self._card(*self._only_row(query, card))

    def _card(self, row: int, legalities: int, text: str) -> Card:
        facts = self.decoded(_parse_json, text)
        printings = partial(self._load_printings, row)
        derived = facts.pop("derived", None)
        return Card(facts, self._legalities[legalities], "scryfall", printings, derived)

    def _load_legalities(self, row: int) -> Mapping[str, str]:
        (text,) = self._only_row("SELECT statuses FROM legalities WHERE id = ?", row)
        statuses = self.decoded(_parse_json, text)
        return {sys.intern(key): sys.intern(status) for key, status in statuses.items()}

    def _load_printings(self, card: int) -> list[Printing]:
        rows = self.rows(f"SELECT {self._columns} FROM printings WHERE card = ?", card)
        return [self._printing(*row) for row in rows]

    def _load_printed(self, key: tuple[str, str]) -> list[tuple[Card, Printing]]:
        query = f"SELECT card, {self._columns} FROM printings WHERE set_code = ? AND number = ?"
        number = key[1].lstrip("0") or key[1]
        return [
            (self._cards[card], self._printing(*row))
            for code in self.set_codes(key[0])
            for card, *row in self.rows(query, code, number)
        ]

    def _printing(
        self,
        code: str,
        number: str,
        rarity: str,
        date: str,
        games: str,
        flags: str,
        status: int,
        artist: str = "",
        border: str = "",
        frame: str = "",
        *prices: int | None,
    ) -> Printing:
        card_set = self.sets.get(code, NO_SET)
        return Printing(
            card_set.code,
            sys.intern(number),
            sys.intern(rarity),
            sys.intern(date),
            card_set.set_type,
            _words(games),
            _words(flags),
            self._legalities[status],
            card_set is NO_SET,
            sys.intern(artist),
            sys.intern(border),
            _words(frame),
            *map(self._amounts.__getitem__, prices),
        )

    def _only_row(self, query: str, row: int) -> Any:
        try:
            (found,) = self.rows(query, row)
        except ValueError as error:
            raise self._damage(error) from None
        return found

    def rows(self, query: str, *arguments: object) -> list[Any]:
        try:
            with self._lock:
                rows = self._database.execute(query, arguments).fetchall()
        except (UnicodeEncodeError, OverflowError):
            return []  # No card has a name or an ID that SQLite cannot hold.
        except sqlite3.Error as error:
            raise self._damage(error) from None
        spend(_STEPS_A_QUERY + len(rows))
        return rows

    def decoded(self, decode: Callable[[str], Result], stored: str) -> Result:
        try:
            return decode(stored)
        except (ValueError, TypeError, msgspec.DecodeError) as error:
            raise self._damage(error) from None

    def _damage(self, error: Exception) -> CardDataError:
        self.damaged = True
        self.on_damage()
        return CardDataError(
            f"The card data is damaged: {error}. `deck-validator sync` fetches it again."
        )


def words_of(name: str) -> set[str]:
    """Each word, folded."""
    return set(map(fold, set(name.replace("-", " ").replace("/", " ").split()))) - {""}


@lru_cache(maxsize=_WORD_LISTS_KEPT)
def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())

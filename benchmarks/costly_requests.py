"""Makes small requests that may be costly: one piece repeated, nested, packed or garbled."""

import io
import json
import random
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from ruamel.yaml import YAML

from tests.support.workbooks import raw_workbook
from validator.api import create_app
from validator.rules.kinds import KINDS
from validator.selectors.terms import TERMS

LARGEST = 64 * 1024

_FORMATS = ("commander", "modern", "vintage", "limited", "oathbreaker", "wheel", "eotw", "mta")
_MARKS = (*" \t,;|\"'([{<*#/\\-:=0x&é\0", "1 ", "// ", " (a)", "a,", " and ", "\u0301", "\ud800")
_HEADERS = ("Commander", "Sideboard", "Companion", "Notes", "Maybeboard", "Lands (3)", "")
_TERMS = (*(kind.example for kind in TERMS), "o:/[aeiou ].{60}q/", "-is:activated", "e")
_ACCEPTED = ("application/json", "text/plain", "text/html", "text/csv", "application/xml")
_ODD_VALUES = (None, True, -1, 1e308, 10**30, "", "\ud800", [], {}, [[]], {"a": None}, "a" * 5_000)


class Request(NamedTuple):
    kind: str
    method: str
    path: str
    body: bytes = b""
    accept: str = "*/*"


class Maker:
    def __init__(self, seed: int, names: list[str]) -> None:
        self._random = random.Random(seed)
        self._pick = self._random.choice
        self._names = names

    def requests(self, rounds: int) -> Iterator[Request]:
        """The routes come from the app, so that a new one is never left out."""
        routes = sorted(create_app().url_map.iter_rules(), key=str)
        for at in range(rounds):
            for route in routes:
                path = route.rule.partition("<")[0]
                if "POST" in route.methods:
                    yield self._fitting(self._post, path)
                elif at % (3 if path.startswith("/v1") else 20) == 0:
                    last = self._pick((*_FORMATS, "a" * 3_000, "%00")) if route.arguments else ""
                    yield self._fitting(self._get, path + last)

    def _fitting(self, make, path: str) -> Request:
        """The same request, with its repeats cut down until it is small enough."""
        state, size = self._random.getstate(), 5_000
        while len((made := make(path, size)).body) + len(made.path) > LARGEST:
            self._random.setstate(state)
            size = size * 3 // 4
        return made

    def _get(self, path: str, size: int) -> Request:
        query = {
            "/v1/cards": {"q": self._selector(size), "format": self._pick(_FORMATS), "limit": 1000},
            "/v1/changes": {"since": self._day()},
        }.get(path, {})
        if self._random.random() < 0.4:
            query[self._pick(("param", "date", "after", "a"))] = self._pick(_MARKS) * size
        return Request("query", "GET", f"{path}?{urlencode(query, errors='replace')}")

    def _post(self, path: str, size: int) -> Request:
        is_batch, format = path.endswith("/batch"), self._pick(_FORMATS)
        accept = self._pick(_ACCEPTED)
        if self._random.random() < 0.35 and not path.endswith("/apply"):
            files = [self._xml, self._table, self._workbook, self._json]
            make = self._pick(files + [self._archive, self._sheet] * 2 * is_batch)
            query = "" if "/legality" in path else f"?format={format}"
            query += "&q=e" * path.endswith("/additions")
            data = self._garbled(make(size))
            return Request(make.__name__[1:], "POST", path + query, data, accept)
        lines = self._pick((3, 100, size // 5, size))
        kind, decklist = self._list(min(lines, size))
        body = {"decklist": decklist}
        if "/legality" not in path:
            more = self._pick(
                (*[self._ruleset] * 3, self._pool, self._custom_cards, self._dated, None)
            )
            body |= {"format": format, "clean": True, "entries": True}
            body |= more(size) if more else {}
            kind += f", {more.__name__[1:]}" if more else ""
        body |= self._own_fields(path.rpartition("/")[2], size)
        if is_batch:
            deck = {"decklist": body.pop("decklist")}
            body["decks"] = [deck | self._entry(at) for at in range(max(size // lines, 1))]
        if self._random.random() < 0.1:
            body[self._pick(list(body))] = self._pick(_ODD_VALUES)
        return Request(kind, "POST", path, json.dumps(body).encode(), accept)

    def _own_fields(self, route: str, size: int) -> dict:
        if route == "additions":
            cards = [self._pick((str, self._misspelt))(self._name()) for _ in range(size // 5)]
            return self._pick(({"cards": cards}, {"q": self._selector(size), "limit": 1_000}))
        if route == "apply":
            edits = [{"action": "add", "card": self._name(), "to": "main"} for _ in range(size)]
            return {"edits": edits[: self._pick((1, size))]}
        return {"prefer": self._selector(size)} if route == "repair" else {}

    def _entry(self, at: int) -> dict:
        return {"id": at, **self._pick(({}, {}, {"date": self._day()}, {"team": at % 3}))}

    def _list(self, lines: int) -> tuple[str, str]:
        mark, width = self._pick(_MARKS), self._pick((30, 200, 4_000))
        makers = {
            "cards": lambda: f"{self._pick((1, 4, 9_999))} {self._name()}",
            "bare names": self._name,
            "misspelt names": lambda: f"1 {self._misspelt(self._name())}",
            "short names": lambda: f"1 {self._name().split()[0]}",
            "headers": lambda: self._pick((*_HEADERS, self._name(), f"1 {self._name()}")),
            "prose": lambda: " ".join(self._name() for _ in range(8)),
            "marks": lambda: f"{self._pick(('', '1 ', '1 Fog'))}{mark * width}a",
        }
        kind = self._pick(list(makers))
        return kind, "\n".join(makers[kind]() for _ in range(lines))

    def _ruleset(self, size: int) -> dict:
        """One rule, which aliases repeat. `$p` is a parameter of some type."""
        kind = self._pick(list(KINDS.values()))
        slot = {"name": "a", "cards": self._selector(3), "count": self._pick((1, 50))}
        rule = self._pick(
            (
                *[YAML(typ="safe").load(kind.example)] * 6,
                {self._pick(("ban", "only", "unban", "restrict")): self._selector(size // 50)},
                {"note": self._pick(("a", "$p ")) * size},
                {"only": self._pick(("e:$p", "o:$p", "mv<=$p"))},
                {"count": {"of": self._selector(3), self._pick(("min", "max")): size % 2 * 9_000}},
                {"count": {"for_each": "creature_type", "of": "t:$creature_type", "max": 1}},
                {"slots": [slot] * (1 + size // 30) + [{"name": "b", "free": True, "count": 9}]},
            )
        )
        parameter = self._pick(
            (
                {"type": "text", "default": "a" * 200},
                {"type": "set", "infer": True},
                {"type": "integer", "min": 0, "max": 199, "infer": True},
                {"type": "list", "default": [f"w{at}" for at in range(size // 10)]},
            )
        )
        uses = "$p" in (rule := json.dumps(rule))
        repeats = "".join(f"\n  r{at}: *a" for at in range(self._pick((0, 20, 100, size // 8))))
        head = "version: 1\nname: A\n" + f"parameters: {json.dumps({'p': parameter})}\n" * uses
        return {"ruleset": f"{head}rules:\n  r: &a {rule}{repeats}"}

    def _pool(self, size: int) -> dict:
        pool = self._pick((self._list(size // 2)[1], "// a\n" * (size - 10) + "1 Fog"))
        return {"format": "limited", "parameters": {"pool": pool}}

    def _custom_cards(self, size: int) -> dict:
        card = {"type_line": "Legendary Creature", "oracle_text": self._pick(_MARKS) * (size // 9)}
        return {
            "custom_cards": [card | {"name": self._name() + str(at)} for at in range(size // 9)]
        }

    def _dated(self, _: int) -> dict:
        return {"date": self._day()}

    def _xml(self, size: int) -> bytes:
        pieces = ("<a/>", "<a>", '<card name="{}"/>', "<a>{}</a>", '<zone name="{}"/>')
        piece = self._pick(pieces)
        return f"<deck>{''.join(piece.format(self._name()) for _ in range(size))}</deck>".encode()

    def _json(self, size: int) -> bytes:
        names = [self._name() for _ in range(size)]
        shapes = ({"main": names}, dict.fromkeys(names, 1), {"main": ["Fog"], "other": names})
        return self._pick((*map(json.dumps, shapes), '{"a":' * size)).encode()

    def _table(self, size: int) -> bytes:
        wide = ",a" * self._pick((0, 20, 900))
        rows = "".join(f'1,"{self._name()}","{self._name()}"\n' for _ in range(size))
        return f"Count,Name,Other{wide}\n{rows}".encode()

    def _sheet(self, size: int) -> bytes:
        wide, lines = ",Deck" * self._pick((0, 5, 900)), self._pick((1, 2, 20))
        lists = (self._list(lines)[1].replace('"', "") for _ in range(size // lines))
        rows = "".join(f'{self._pick(("Ann", at))},"{each}"\n' for at, each in enumerate(lists))
        return f"Player,Decklist{wide}\n{rows}".encode(errors="replace")

    def _workbook(self, size: int) -> bytes:
        cell = '<c s="1"><v>1</v></c><c t="s"><v>0</v></c>'
        parts = {"rows": f"<row>{cell}</row>", "texts": "<si><t>Fog</t></si>"}
        many = size * self._pick((1, 10, 200))
        parts |= self._pick(
            (
                {"styles": f"<cellXfs>{'<xf/>' * many}</cellXfs>"},
                {"styles": "<font/>" * many},
                {"rows": parts["rows"] * min(many, 200_000), "tabs": self._pick((1, 9))},
                {"rows": f"<row>{cell * 20}</row>" * (size // 2), "tabs": 2},
                {"rows": parts["rows"] * size, "texts": f"<si><t>{'Fog ' * 1_000}</t></si>"},
                {"tabs": size},
            )
        )
        return raw_workbook(**parts)

    def _archive(self, size: int) -> bytes:
        output, files = io.BytesIO(), self._pick((1, 10, 300))
        piece = self._pick((self._list(2)[1], self._pick(_MARKS), "")) + self._pick(("\n", ","))
        text, length = piece.encode(errors="replace"), self._pick((40, 400, 4_000)) * size
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
            for at in range(1 + files * size // 5_000):
                name = f"{at}.{self._pick(('txt', 'csv', 'jsonl'))}"
                archive.writestr(name, text * (length // files // len(text) + 1))
        return output.getvalue()

    def _garbled(self, data: bytes) -> bytes:
        garbled = bytearray(data)
        for _ in range(self._pick((0, 0, 0, 1, 5))):
            garbled[int(self._random.random() * len(data))] = self._random.randrange(256)
        return bytes(garbled)

    def _selector(self, size: int) -> str:
        terms = [self._pick(_TERMS) for _ in range(self._pick((1, 5, 1 + size // 20)))]
        return self._pick((" ", " or ")).join(terms)

    def _name(self) -> str:
        return self._pick(self._names)

    def _misspelt(self, name: str) -> str:
        at = self._random.randrange(len(name))
        return f"{name[:at]}q{name[at + 1 :]}"

    def _day(self) -> str:
        return f"{self._random.randint(2021, 2026)}-0{self._random.randint(1, 9)}-15"

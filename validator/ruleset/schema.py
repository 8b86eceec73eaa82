"""Checks the parts of a ruleset with marshmallow schemas made from their declared options."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load, validate

from validator.cache import Memo
from validator.rules.options import Option, Options, Shape
from validator.wording import join, nearest, quoted

Path = tuple[str | int, ...]

_LARGEST_NUMBER = 1_000_000
_LONGEST_TEXT = 8_000
_SCHEMAS_KEPT = 100
_AMOUNT = re.compile(r"[0-9]{1,7}|[0-9]{0,7}\.[0-9]{1,2}")


class _Strict(Schema):
    @pre_load
    def name_unknown_keys(self, data: Any, **_: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError(f"Expected a mapping with the keys {join(self.fields, 'or')}.")
        for key in data:
            if key not in self.fields:
                near = nearest(key, self.fields)
                hint = (
                    f"Did you mean {join(near, 'or')}?" if near else f"Known: {join(self.fields)}."
                )
                raise ValidationError(f"Unknown key {quoted(key)}. {hint}", key)
        return data


def _text(**more: Any) -> fields.String:
    return fields.String(validate=validate.Length(max=_LONGEST_TEXT), **more)


def _number(**more: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(0, _LARGEST_NUMBER), **more)


def _raw(is_valid: Callable[[Any], bool], expected: str) -> Callable[..., fields.Raw]:
    def check(value: Any) -> None:
        if not is_valid(value):
            raise ValidationError(f"Expected {expected}.")

    return lambda **more: fields.Raw(validate=check, **more)


def _is_words(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return all(
        isinstance(item, str) and item.strip() and len(item) <= _LONGEST_TEXT for item in items
    )


def _is_repeats(value: Any) -> bool:
    lists = value.values() if isinstance(value, dict) else [None]
    return value == "color" or all(
        isinstance(items, list) and all(type(item) in (str, int) for item in items)
        for items in lists
    )


_cards = _raw(_is_words, "a selector such as t:land, or a list of card names")
_words = _raw(_is_words, "a text or a list of texts")
_FIELDS: dict[Shape, Callable[..., fields.Field[Any]]] = {
    Shape.TEXT: _text,
    Shape.LEGALITY_KEY: _text,
    Shape.NUMBER: _number,
    Shape.AMOUNT: _raw(
        lambda value: bool(_AMOUNT.fullmatch(str(value))), "a number such as 30 or 0.79"
    ),
    Shape.FLAG: _raw(lambda value: isinstance(value, bool), "true or false"),
    Shape.NUMBERS: lambda **more: fields.List(_number(), **more),
    Shape.SHARE: _raw(lambda value: isinstance(value, str), "a fraction such as 1/3"),
    Shape.CARDS: _cards,
    Shape.PATTERN: _cards,
    Shape.WORDS: _words,
    Shape.NAMES: _words,
    Shape.ZONES: _words,
    Shape.VALUE: _words,
    Shape.REPEATS: _raw(_is_repeats, "color, or a map such as {mana_value: [1, 2]}"),
    Shape.POINTS: lambda **more: fields.Dict(values=_number(), **more),
    Shape.RULES_BY_CARD: lambda **more: fields.Dict(values=fields.Dict(), **more),
    Shape.RULES: lambda **more: fields.List(fields.Dict(), **more),
    Shape.MAPPING: fields.Dict,
    Shape.LIST: lambda **more: fields.List(fields.Dict(), **more),
    Shape.ANY: fields.Raw,
}


def _field(declared: Option) -> fields.Field[Any]:
    more: dict[str, Any] = {"required": declared.required}
    if declared.choices:
        return fields.String(validate=validate.OneOf(declared.choices), **more)
    if declared.record is None:
        return _FIELDS[declared.shape](**more)
    record = fields.Nested(_SCHEMAS[declared.record])
    if declared.shape is Shape.RECORDS:
        return fields.List(record, **more)
    return fields.Dict(values=record, **more)


def _make_schema(options: type[Options]) -> Schema:
    return _Strict.from_dict({key: _field(each) for key, each in options.declared().items()})()


_SCHEMAS = Memo(_make_schema, _SCHEMAS_KEPT)


def first_problem(options: type[Options], values: Any) -> tuple[Path, str] | None:
    """Where the first mistake is, and what it is."""
    return next(_problems(_SCHEMAS[options].validate(values), ()), None)


def _problems(errors: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(errors, dict):
        for key, inner in errors.items():
            # marshmallow files the errors of a map's entry under an extra step, "value".
            is_extra = key == "_schema" or (key == "value" and len(path) > 1)
            yield from _problems(inner, path if is_extra else (*path, key))
    elif errors:
        message = errors[0].replace("Missing data for required field", "This key is required")
        yield (
            path,
            message if message.startswith("Unknown key") or not path else f"{path[-1]}: {message}",
        )

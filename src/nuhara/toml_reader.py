"""Reading and validating TOML that a person has typed, with a message for each mistake."""

import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from nuhara.errors import NuharaError
from nuhara.messages import closest

T = TypeVar("T")

_KINDS = {
    str: "text in quotation marks",
    int: "a whole number, without quotation marks",
    float: "a number, without quotation marks",
    bool: "true or false",
    list: "a list in square brackets",
    dict: "a section",
}


def parse_toml(source: str, place: str, keys: Collection[str], newest_format: int) -> "Section":
    """The top of the file. `place` names it in messages, and it may have `format` beside `keys`."""
    try:
        values = tomllib.loads(source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise NuharaError(
            f"{place} is not valid TOML: {error}. Correct that line. Use straight quotation marks "
            "around text, forward slashes between folders, and ordinary spaces."
        ) from error
    # Before the keys are checked, since a newer format may have others.
    if isinstance(version := values.get("format"), int) and version > newest_format:
        raise NuharaError(f"{place} was written by a newer Nuhara. Update Nuhara to read it.")
    return Section(place, values, ("format", *keys))


class Section:
    """A TOML table. Each getter checks its value, and names the place of a mistake."""

    def __init__(self, place: str, values: Mapping[str, Any], keys: Collection[str]) -> None:
        self.place, self._values = place, values
        for key in values:
            self.require_among(key, keys, "a setting here")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def error(self, cause: str, cure: str) -> NuharaError:
        return NuharaError(f"{self.place}: {cause}. {cure}.")

    def require_among(self, value: str, options: Collection[str], what: str) -> str:
        if value not in options:
            guess = f" Did you mean {closest(value, options)!r}?" if options else ""
            raise NuharaError(f"{self.place}: {value!r} cannot be {what}.{guess}")
        return value

    def require_distinct(self, values: Sequence[str], what: str) -> None:
        if len(set(values)) < len(values):
            twice = next(each for each in values if values.count(each) > 1)
            raise self.error(f"{twice!r} appears twice in {what}", "Remove one")

    def get(self, key: str, default: T) -> T:
        """The value, which must be of the default's type."""
        value = self._values.get(key, default)
        if isinstance(default, float) and type(value) is int:
            value = float(value)
        if type(value) is not type(default):
            raise self.error(f"{key} is {value!r}", f"Write {_KINDS[type(default)]}")
        return value

    def count(self, key: str, default: int, least: int, most: int) -> int:
        if not least <= (value := self.get(key, default)) <= most:
            raise self.error(f"{key} is {value}", f"Write a number from {least} to {most:,}")
        return value

    def one_of(self, key: str, default: str, options: Collection[str]) -> str:
        if (value := self.get(key, default).strip().casefold()) not in options:
            raise self.error(f"{key} is {value!r}", f"Write one of: {', '.join(options)}")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of texts. One text will do for a list of one, and a number for its digits."""
        value = self._values.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(type(item) in (str, int) for item in items):
            raise self.error(f"{key} is {value!r}", "Write a list of texts in quotation marks")
        return tuple(map(str, items))

    def distinct_texts(self, key: str) -> tuple[str, ...]:
        """Stricter than `texts`: only a list of texts will do, and none may repeat."""
        value = self._values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise self.error(
                f"{key} is {value!r}", 'Write a list of texts in quotation marks, as in ["a", "b"]'
            )
        self.require_distinct(value, key)
        return tuple(value)

    def section(self, key: str, keys: Collection[str]) -> "Section":
        return Section(f"{self.place}, [{key}]", self.get(key, dict[str, Any]()), keys)

    def sections(self, key: str, keys: Collection[str]) -> list["Section"]:
        items = self.get(key, list[Any]())
        if not all(isinstance(item, dict) for item in items):
            raise self.error(f"{key} is not a list of sections", f"Begin each with [[{key}]]")
        return [
            Section(f"{self.place}, [[{key}]] number {number}", item, keys)
            for number, item in enumerate(items, 1)
        ]

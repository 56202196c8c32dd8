"""Reading a TOML table that a person has typed, with a message for each mistake."""

from collections.abc import Collection, Mapping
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


class Section:
    def __init__(self, place: str, values: Mapping[str, Any], keys: Collection[str]) -> None:
        self.place, self._values = place, values
        for key in values:
            if key not in keys:
                raise self.error(
                    f"{key!r} is not a setting",
                    f"Correct it (the closest is {closest(key, keys)!r})",
                )

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def error(self, cause: str, cure: str) -> NuharaError:
        return NuharaError(f"{self.place}: {cause}. {cure}.")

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

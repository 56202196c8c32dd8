"""Schemes as TOML files."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import cast, get_args

from nuhara.errors import NuharaError
from nuhara.morph.scheme import ANY_VALUE, LENGTH, SEGMENTATION, Field, Kind, Scheme, Target
from nuhara.resources import RESOURCES
from nuhara.toml_reader import Section, parse_toml

FORMAT = 1
LARGEST = 1_000_000
"""Bytes."""
MOST_FIELDS = 100

_SHIPPED = RESOURCES / "schemes"
_SCHEME_KEYS = ("name", "title", "target", "direction", "caption", "columns", "field")
_FIELD_KEYS = ("name", "label", "kind", "step", "values", "short", "when", "required", "scored")
# A word table has these columns already.
_RESERVED = {LENGTH, SEGMENTATION, "sentence", "word", "entry", "status", "confidence"}
_RESERVED |= {"annotator", "position", "ref", "before", "after", "title", "note", "flags"}


@cache
def syriac_scheme() -> Scheme:
    return parse_scheme((_SHIPPED / "syriac.toml").read_text(encoding="utf-8"))


def is_syriac(scheme: Scheme) -> bool:
    """Whether the Syriac analyzer can serve it."""
    return (scheme.name, scheme.columns) == (syriac_scheme().name, syriac_scheme().columns)


def shipped_schemes() -> dict[str, Scheme]:
    schemes = [read_scheme(path) for path in sorted(_SHIPPED.glob("*.toml"))]
    return {each.name: each for each in sorted(schemes, key=lambda each: not is_syriac(each))}


def find_scheme(name_or_file: str | None) -> Scheme:
    """A shipped scheme by its name, or the one in a file. None means Syriac."""
    if name_or_file is None:
        return syriac_scheme()
    return shipped_schemes().get(name_or_file) or read_scheme(Path(name_or_file))


def read_scheme(path: Path) -> Scheme:
    try:
        if path.stat().st_size > LARGEST:
            raise NuharaError(f"{path} is over {LARGEST:,} bytes. Choose a scheme file.")
        return parse_scheme(path.read_text(encoding="utf-8-sig"), str(path))
    except UnicodeDecodeError as error:
        raise NuharaError(f"{path} is not in UTF-8. Save it again with that encoding.") from error
    except OSError as error:
        raise NuharaError(
            f"{path} could not be read: {error.strerror}. Choose a scheme file, or one of these "
            f"names: {', '.join(shipped_schemes())}."
        ) from error


def parse_scheme(source: str, place: str = "The project's scheme") -> Scheme:
    top = parse_toml(source, place, _SCHEME_KEYS, FORMAT)
    top.get("format", FORMAT)
    name = _name(top)
    sections = top.sections("field", _FIELD_KEYS)
    if not 0 < len(sections) <= MOST_FIELDS:
        raise top.error(
            f"a scheme has 1 to {MOST_FIELDS} fields", "Begin each with a line [[field]]"
        )
    names = [_name(each) for each in sections]
    top.require_distinct(names, "the fields' names")
    any_required = any(each.get("required", False) for each in sections)
    fields = [
        _field(each, names, required=each is sections[0] and not any_required) for each in sections
    ]
    target = top.require_among(top.get("target", "word"), get_args(Target), "the target")
    direction = top.require_among(top.get("direction", "ltr"), ("ltr", "rtl"), "the direction")
    scheme = Scheme(
        name=name,
        title=top.get("title", name),
        target=cast(Target, target),
        right_to_left=direction == "rtl",
        fields=tuple(fields),
        columns=top.distinct_texts("columns") if "columns" in top else tuple(names),
        caption=top.require_among(top.get("caption", names[0]), names, "the caption"),
        source=source,
    )
    _check_whole(scheme, top)
    return scheme


def _name(section: Section) -> str:
    if not (name := section.get("name", "")):
        raise section.error("it has no name", 'Add a line such as name = "mood"')
    return name


def _field(section: Section, names: Sequence[str], *, required: bool) -> Field:
    name = _name(section)
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or name in _RESERVED:
        raise section.error(
            f"a field cannot be named {name!r}",
            f"Use small Latin letters, digits and _, and none of {', '.join(sorted(_RESERVED))}. "
            "Its label may be any text",
        )
    section.place += f" ({name})"
    kind = section.require_among(section.get("kind", "choice"), get_args(Kind), "the kind")
    values = section.distinct_texts("values")
    if (kind == "choice") != bool(values) or any(
        each != each.strip() or not each for each in values
    ):
        raise section.error(
            'a field needs either values, or kind = "text" and no values',
            "No value may be empty, or begin or end with a space",
        )
    short = section.section("short", values)
    if not all(isinstance(each, dict) for each in section.get("when", list[object]())):
        raise section.error(
            "when is not a list of conditions", 'Write when = [{ other_field = ["value"] }]'
        )
    label = section.get("label", name.replace("_", " ").capitalize())
    return Field(
        name=name,
        label=label,
        kind=cast(Kind, kind),
        step=section.get("step", label),
        values=values,
        short={value: short.get(value, "") for value in short},
        when=tuple(
            {other: condition.distinct_texts(other) for other in condition}
            for condition in section.sections("when", names)
        ),
        required=section.get("required", required),
        scored=section.get("scored", True),
    )


def _check_whole(scheme: Scheme, top: Section) -> None:
    names = [each.name for each in scheme.fields]
    if set(scheme.columns) != set(names):
        raise top.error("columns must list each field once", f"List {', '.join(names)}")
    if scheme.segments and (len(scheme.segments) != 3 or scheme.target != "word"):
        raise top.error("segments are a word's prefix, stem and suffix", "Give three, or none")
    for each in scheme.fields:
        for other, wanted in (pair for condition in each.when for pair in condition.items()):
            values = scheme[other].values
            for value in wanted if values else ():
                what = f"a value of {other} in {each.name}.when"
                top.require_among(value, (*values, "", ANY_VALUE), what)

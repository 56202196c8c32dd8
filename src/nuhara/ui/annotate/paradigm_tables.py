"""A lexeme's forms, set out in tables as a grammar has them."""

from collections.abc import Sequence
from typing import NamedTuple

from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme

_ROW_TAGS = ("person", "gender", "number")
_COLUMN_TAGS = ("participle_type", "aspect", "state")


class ParadigmCell(NamedTuple):
    form: str
    is_marked: bool


class ParadigmTable(NamedTuple):
    columns: list[str]
    rows: dict[str, dict[str, ParadigmCell]]
    """By the row's heading, and then by the column's."""


def paradigm_tables(
    scheme: Scheme, forms: Sequence[tuple[str, Analysis]], present: Analysis
) -> list[ParadigmTable]:
    """A verb has one for its finite forms, and one for its participles and infinitive."""
    tables: dict[bool, ParadigmTable] = {}
    for pointed, analysis in sorted(forms, key=lambda form: form[1]["aspect"] == "infinitive"):
        is_nominal = analysis["aspect"] in ("participle", "infinitive")
        table = tables.setdefault(is_nominal, ParadigmTable([], {}))
        column = " ".join(filter(None, (analysis[name] for name in _COLUMN_TAGS)))
        if column not in table.columns:
            table.columns.append(column)
        tags = _place(analysis)
        if analysis["aspect"] == "imperative":
            tags["person"] = "second"
        elif analysis["aspect"] == "infinitive":
            tags |= {"gender": "", "number": ""}
        row = " ".join(scheme.abbreviate(name, tags[name]) for name in _ROW_TAGS if tags[name])
        cell = ParadigmCell(pointed, _is_same_place(_place(analysis), _place(present)))
        table.rows.setdefault(row, {})[column] = cell
    return list(tables.values()) if len(forms) > 1 else []


def _place(analysis: Analysis) -> dict[str, str]:
    """The person of a participle or an imperative does not change its form."""
    tags = {name: analysis[name] for name in (*_ROW_TAGS, *_COLUMN_TAGS)}
    return tags | {"person": ""} if tags["aspect"] in ("participle", "imperative") else tags


def _is_same_place(cell: dict[str, str], present: dict[str, str]) -> bool:
    is_common = "common" in (cell["gender"], present["gender"])
    return all(
        value == present[name] or not value or (name == "gender" and is_common)
        for name, value in cell.items()
    )

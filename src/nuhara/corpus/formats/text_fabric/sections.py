"""A dataset's text, divided and printed as its own configuration says."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from nuhara.corpus.formats.text_fabric.files import Dataset
from nuhara.morph.script import has_syriac

_DEFAULT_FORMAT = "fmt:text-orig-full"
_FIELD = re.compile(r"\{([\w@/-]+)(?::([^}]*))?\}")
_TEXT_FEATURES = ("word", "text", "form", "g_word_utf8", "g_cons_utf8")
_SAMPLE = 2_000


class Section(NamedTuple):
    """The smallest division, such as a verse."""

    book: int
    """The node of its text, or 0 where the dataset is one text."""
    title: str
    ref: str
    slots: list[int]


def sections(dataset: Dataset, configuration: dict[str, str]) -> Iterator[Section]:
    """Every slot is in one, though no section of the dataset may cover it."""
    kinds = _listed(configuration.get("sectionTypes", "")) or ["sentence"]
    named = _listed(configuration.get("sectionFeatures", "")) or kinds
    covered, slots = dataset.slots(), dataset.slot_nodes()
    headings, owners = [], []
    for kind, feature in zip(kinds, [*named, *kinds[len(named) :]], strict=False):
        nodes = dataset.nodes(kind)
        given = dataset.feature(feature) if dataset.has(feature) else {}
        headings.append({node: given.get(node) or str(n) for n, node in enumerate(nodes, 1)})
        owner = {slot: node for node in nodes for slot in covered[node]}
        owners.append([owner.get(slot, 0) for slot in slots])
    english = f"{named[0]}@en"
    titles = headings[0] | (dataset.feature(english) if dataset.has(english) else {})
    remaining = iter(slots)
    for nodes_of, run in groupby(zip(*owners, strict=True)):
        top, *lower = (each.get(node, "") for each, node in zip(headings, nodes_of, strict=True))
        book = nodes_of[0] if lower else 0
        ref = f"{top} {':'.join(filter(None, lower))}".strip()
        inside = list(islice(remaining, len(list(run))))
        yield Section(book, titles.get(book, "").replace("_", " "), ref, inside)


def spellings(dataset: Dataset, configuration: dict[str, str]) -> tuple[dict[int, str], set[str]]:
    """Each slot as printed, in Syriac letters if some format has them, and the features used."""
    formats = [key for key in configuration if key.startswith("fmt:text")]
    templates = [configuration[key] for key in sorted(formats, key=_DEFAULT_FORMAT.__ne__)]
    templates += [f"{{{name}}} " for name in _TEXT_FEATURES if dataset.has(name)]
    first = None
    for template in templates:
        printed, used = _printed(dataset, template)
        if any(map(has_syriac, islice(printed.values(), _SAMPLE))):
            return printed, used
        first = first or (printed, used)
    return first or (dict.fromkeys(dataset.slot_nodes(), ""), set())


def _printed(dataset: Dataset, template: str) -> tuple[dict[int, str], set[str]]:
    template = re.sub(r"^\w+#", "", template).replace("\\n", "\n").replace("\\t", "\t")
    slots, parts, used = dataset.slot_nodes(), _FIELD.split(template), set()
    columns = [[parts[0]] * len(slots)]
    for names, default, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        values: dict[int, str] = {}
        for name in reversed(names.split("/")):
            # Some datasets print a transliteration, and keep the script beside it.
            name = f"{name}_utf8" if dataset.has(f"{name}_utf8") else name
            if dataset.has(name):
                values |= {node: value for node, value in dataset.feature(name).items() if value}
                used.add(name)
        columns.append([values.get(slot, default or "") + after for slot in slots])
    return dict(zip(slots, map("".join, zip(*columns, strict=True)), strict=True)), used


def _listed(names: str) -> list[str]:
    return [name for name in map(str.strip, names.split(",")) if name]

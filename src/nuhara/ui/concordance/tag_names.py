"""Tags, statuses and flags by their names, as in "verb pf 3 f, not suggested"."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nuhara.corpus.search.query import ANNOTATOR, CONFIDENCE, FLAG, STATUS, Condition, Term
from nuhara.errors import NuharaError
from nuhara.messages import closest
from nuhara.morph.scheme import Scheme

CONFIDENCES = {
    **{f"below {share:.0%}": Term(below=share) for share in (0.3, 0.5, 0.7, 0.9)},
    **{f"at least {share:.0%}": Term(at_least=share) for share in (0.9, 0.99)},
}
_STATUSES = {
    "suggested": "suggested",
    "decided": "decided",
    "accepted": "accepted",
    "corrected": "corrected",
    "draft": "draft",
    "review": "to review",
    "second": "with a second analysis",
    "none": "not analysed",
}
_FLAGS = {
    "doubt": "doubted",
    "foreign": "foreign",
    "illegible": "illegible",
    "restored": "restored by the editor",
    "apparatus": "with a variant or an editor’s note",
    "name": "in a name",
    "quotation": "in a quotation",
    "idiom": "in an idiom",
    "note": "with a note",
}
_OTHER_NAMES = {
    "peal": ("pe",),
    "pael": ("pa",),
    "aphel": ("afel", "af"),
    "ethpeal": ("ethpeel", "etpeel", "ethpe"),
    "ethpael": ("ethpaal", "etpaal", "ethpa"),
    "ettaphal": ("ettafal",),
    "shaphel": ("shafel",),
    "eshtaphal": ("eshtafal",),
    "participle": ("part",),
}
"""As grammars and dictionaries write them."""
_NEGATIONS = ("not", "nor")
_SEPARATOR = "·"
_FILLERS = ("or", "and", ",", _SEPARATOR)
_RESERVED = (*_NEGATIONS, *_FILLERS)
_ABBREVIATING_STOP = re.compile(r"(?<=\w)\.(?=[\s,]|$)")
_SHORTEST_BEGINNING = 3
"""So many letters can stand for the only tag that begins with them, as "fem" does."""


class _Tag(NamedTuple):
    field: str
    value: str
    step: int = -1


class TagNames:
    """A name that several fields have belongs to the step of the tag before it, if it can.

    So in "verb 3 sfx 1" the verb is of the third person and its suffix of the first. A field's
    label before the name, as in "suffix person first", always decides.
    """

    def __init__(self, scheme: Scheme) -> None:
        self.values: dict[str, dict[str, str]] = {}
        """For each field, its values with their names."""
        self._tags: dict[str, list[_Tag]] = {}
        self._labels: dict[str, str] = {}
        fields = [each for each in scheme.fields if each.kind == "choice"]
        for each in sorted(fields, key=lambda each: scheme.steps.index(each.step)):
            names = {value: value for value in each.values} | {"": f"no {each.label.lower()}"}
            self._add(each.name, each.label, names, scheme.steps.index(each.step))
        for each in fields:
            others = [(value, n) for value in each.values for n in _OTHER_NAMES.get(value, ())]
            for value, short in [*each.short.items(), *others]:
                self._name(short, _Tag(each.name, value, scheme.steps.index(each.step)))
        self._add(STATUS, "status", _STATUSES)
        self._add(FLAG, "flag", _FLAGS)
        self._add(ANNOTATOR, "by", {})
        self._add(CONFIDENCE, CONFIDENCE, {text: text for text in CONFIDENCES})

    def add_annotators(self, names: Iterable[str]) -> None:
        self._add(ANNOTATOR, "by", {name: name for name in names})

    def all(self) -> list[str]:
        return [self._spelling(name, value) for name, own in self.values.items() for value in own]

    def read(self, text: str) -> Term:
        """Values of one field are alternatives, and those of different fields must all hold."""
        words, found = _words(text), dict[tuple[str, bool], list[str]]()
        limits, step, negated, was_negated = Term(), 0, False, False
        while words:
            tags, length = self._longest(words)
            if tags:
                tag = next((each for each in tags if each.step >= step), tags[0])
                step, was_negated = max(tag.step, 0), negated
                if tag.step < 0 and tag.field == CONFIDENCE:
                    limits = _limits(tag.value, negated)
                else:
                    found.setdefault((tag.field, negated), []).append(tag.value)
                negated = False
            elif (word := words[0].casefold()) in _RESERVED:
                negated = word in _NEGATIONS or (word == "or" and was_negated)
            else:
                near = closest(words[0], self.all(), 0.6)
                cure = f"Did you mean “{near}”?" if near else "The arrow in the field lists them."
                raise NuharaError(f"“{words[0]}” is not a tag or a status. {cure}")
            del words[:length]
        conditions = (Condition(name, tuple(own), no) for (name, no), own in found.items())
        return Term(tuple(conditions), limits.below, limits.at_least)

    def write(self, conditions: Iterable[Condition], confidence: str = "") -> str:
        parts = []
        for each in conditions:
            names = [self._spelling(each.name, value) for value in each.values]
            parts.append("not " + " nor ".join(names) if each.negated else " or ".join(names))
        return ", ".join([*parts, f"{CONFIDENCE} {confidence}"] if confidence else parts)

    def _add(self, field: str, label: str, names: dict[str, str], step: int = -1) -> None:
        self.values.setdefault(field, {}).update(names)
        self._labels[field] = label.lower()
        for value, name in names.items():
            self._name(name, _Tag(field, value, step))
            self._name(f"{label.lower()} {name}", _Tag(field, value, step))

    def _name(self, name: str, tag: _Tag) -> None:
        if key := " ".join(_words(name)):
            self._tags.setdefault(key, []).append(tag)

    def _spelling(self, field: str, value: str) -> str:
        name = self.values[field][value]
        is_clear = self._tags[" ".join(_words(name))][0].field == field
        return name if is_clear and field != ANNOTATOR else f"{self._labels[field]} {name}"

    def _longest(self, words: Sequence[str]) -> tuple[list[_Tag], int]:
        """The tags that the most words at the start name. Capitals matter only where they must."""
        folded = {name.casefold(): tags for name, tags in self._tags.items()}
        for length in range(len(words), 0, -1):
            name = " ".join(words[:length])
            if tags := self._tags.get(name) or folded.get(name.casefold()):
                return tags, length
        start = words[0].casefold()
        begun = [name for name in folded if name.startswith(start) and " " not in name]
        is_clear = len(begun) == 1 and len(start) >= _SHORTEST_BEGINNING and start not in _RESERVED
        return (folded[begun[0]] if is_clear else []), 1


def _words(text: str) -> list[str]:
    """A comma after a word ends a name. By itself it may be a tag, and so may a full stop."""
    return [
        part
        for word in _ABBREVIATING_STOP.sub("", text).split()
        for part in ([word[:-1], _SEPARATOR] if len(word) > 1 and word[-1] == "," else [word])
    ]


def _limits(name: str, negated: bool) -> Term:
    limits = CONFIDENCES[name]
    return Term(below=limits.at_least, at_least=limits.below) if negated else limits

"""An annotation scheme: which fields exist, their values, and when each applies."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from nuhara.morph.analysis import Analysis

Kind: TypeAlias = Literal["segment", "choice", "text"]
Target: TypeAlias = Literal["word", "span", "sentence"]
Condition: TypeAlias = Mapping[str, tuple[str, ...]]
"""Holds when each named field has one of its listed values."""

ANY_VALUE = "*"
SEGMENTATION = "segmentation"
"""The name of the one decision that sets all the segment fields."""
WHOLE = "Whole analysis"
"""What reports call all the steps together."""
LENGTH = "length"
"""In what an analyzer reads or learns from, the field that says how many words a span covers."""
_SYLLABLE = 3
"""Shorter abbreviations, such as "f" and "pl", are read by convention and not as beginnings."""


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    kind: Kind
    step: str
    """The heading under which the lens groups it, and scores are reported."""
    values: tuple[str, ...] = ()
    short: Mapping[str, str] = field(default_factory=dict)
    """Abbreviations of values, for where room is scarce."""
    when: tuple[Condition, ...] = ()
    """The field applies if any of these holds, or if there are none."""
    required: bool = False
    """An analysis is complete once all the required fields have values."""
    scored: bool = True
    """Whether it counts as a decision in decision accuracy."""

    def applies_to(self, analysis: Analysis) -> bool:
        """A field that has a value always applies: a scheme hides fields but rejects nothing."""
        if not self.when or analysis[self.name]:
            return True
        return any(_holds(condition, analysis) for condition in self.when)


@dataclass(frozen=True)
class Scheme:
    name: str
    title: str
    target: Target
    right_to_left: bool
    fields: tuple[Field, ...]
    """In the order in which a person fills them."""
    columns: tuple[str, ...]
    """The fields' names in the order of a word table."""
    caption: str
    """The field shown beneath each word."""
    source: str
    """The description that this was read from, which a project keeps."""

    def __getitem__(self, name: str) -> Field:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    @cached_property
    def _by_name(self) -> dict[str, Field]:
        return {each.name: each for each in self.fields}

    @cached_property
    def segments(self) -> tuple[str, ...]:
        """The fields that together spell the word, in reading order."""
        return tuple(each.name for each in self.fields if each.kind == "segment")

    @cached_property
    def steps(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.step for each in self.fields))

    @property
    def unit(self) -> str:
        """What is counted as annotated, or as right."""
        return "sentence" if self.target == "sentence" else "word"

    def applicable(self, analysis: Analysis) -> tuple[Field, ...]:
        return tuple(each for each in self.fields if each.applies_to(analysis))

    def is_complete(self, analysis: Analysis) -> bool:
        return all(analysis[each.name] for each in self.fields if each.required)

    def decisions(self, gold: Analysis, answer: Analysis) -> dict[str, bool]:
        """Each decision that a person makes for `gold`, and whether `answer` has it right."""
        right: dict[str, bool] = {}
        for each in self.applicable(gold):
            if each.scored:
                decision = SEGMENTATION if each.kind == "segment" else each.name
                right[decision] = right.get(decision, True) and gold[each.name] == answer[each.name]
        return right

    def step_of(self, decision: str) -> str:
        is_segmentation = decision == SEGMENTATION and self.segments
        return self[self.segments[0] if is_segmentation else decision].step

    @cached_property
    def abbreviations(self) -> dict[tuple[str, str], str]:
        """By field and value. One that begins another value, as "part" does, is not shown."""
        values = {value for each in self.fields for value in each.values}
        return {
            (each.name, value): short
            for each in self.fields
            for value, short in each.short.items()
            if len(short) < _SYLLABLE or not any(v.startswith(short) for v in values - {value})
        }

    def abbreviate(self, name: str, value: str) -> str:
        return self.abbreviations.get((name, value), value)

    def describe_tags(self, analysis: Analysis, *, short: bool = False) -> str:
        """The chosen values in words, with a dot between steps."""
        by_step: dict[str, list[str]] = {}
        for each in self.fields:
            value = analysis[each.name]
            text = self.abbreviate(each.name, value) if short else value
            if each.kind == "choice" and text:
                by_step.setdefault(each.step, []).append(text)
        return " · ".join(" ".join(texts) for texts in by_step.values())


def _holds(condition: Condition, analysis: Analysis) -> bool:
    return all(
        analysis[name] in values or (ANY_VALUE in values and bool(analysis[name]))
        for name, values in condition.items()
    )


def with_length(scheme: Scheme, analysis: Analysis, length: int) -> Analysis:
    """A span's length is one of its answers, as in an analyzer's reading."""
    if scheme.target == "span" and analysis.pairs:
        return analysis.replace({LENGTH: str(length)})
    return analysis

"""Telling a name by how it recurs in a text: with proclitics, and never inflected."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice

from nuhara.morph.analysis import Analysis
from nuhara.morph.script import SEYAME, consonants

SAMPLE_WORDS = 20_000
_PROCLITICS = ("", "ܘ", "ܕ", "ܠ", "ܒ", "ܘܠ", "ܘܕ", "ܕܠ")
_ENDINGS = ("ܐ", "ܝܢ", "ܝ", "ܗ", "ܟ", "ܢ", "ܘ", "ܬ", "ܬܐ", "ܘܢ", "ܗܘܢ", "ܘܗܝ", "ܝܗ", "ܝܗܘܢ")
_COMMON_ENDINGS = ("ܬܐ", "ܬܗ", "ܘܬ", "ܘܬܟ", "ܘܗܝ", "ܗܘܢ", "ܗܝܢ", "ܟܘܢ", "ܝܗ")
_FEWEST, _SHORTEST = 4, 3
_STRAYS = 0.1


class TextSample:
    """The first words of a text. They are counted only when an unfamiliar word asks for it."""

    def __init__(self, forms: Iterable[str] = ()) -> None:
        self._forms = list(islice(forms, SAMPLE_WORDS))
        self._names: dict[str, Analysis | None] = {}

    def as_name(self, form: str) -> Analysis | None:
        """The word as a proper noun, if the text uses it as one."""
        letters = consonants(form)
        if letters not in self._names:
            self._names[letters] = self._as_name(letters)
        return self._names[letters]

    def _as_name(self, letters: str) -> Analysis | None:
        # The longest proclitic first, or ܕܟܪܝܫ and ܘܕܟܪܝܫ would make a name of ܕܟܪܝܫ.
        for prefix in reversed(_PROCLITICS):
            if letters.startswith(prefix) and self._is_name(name := letters[len(prefix) :]):
                spelled = dict.fromkeys(("stem", "headword", "root"), name)
                tags = {"category": "noun", "noun_type": "proper"}
                return Analysis.of({"prefix": prefix, **spelled, **tags})
        return None

    def _is_name(self, name: str) -> bool:
        counts = self._counts
        if len(name) < _SHORTEST or name not in counts or "ܠ" + name not in counts:
            return False
        uses = sum(counts.get(prefix + name, 0) for prefix in _PROCLITICS)
        if uses < _FEWEST or name.endswith(_COMMON_ENDINGS):
            return False
        # With an alaph it looks like any other noun, so it must behave as a person does.
        if name.endswith("ܐ") and (
            uses < 2 * _FEWEST or counts.get("ܒ" + name, 0) > _STRAYS * uses
        ):
            return False
        stem = name.removesuffix("ܐ")
        inflected = {stem + ending for ending in ("", "ܐ" + SEYAME, *_ENDINGS)} | {name + SEYAME}
        strays = sum(
            counts.get(prefix + each, 0) for each in inflected - {name} for prefix in _PROCLITICS
        )
        return strays <= _STRAYS * uses

    @cached_property
    def _counts(self) -> dict[str, int]:
        """By consonants, with any seyame at the end."""
        counts: dict[str, int] = {}
        for form, count in Counter(self._forms).items():
            key = consonants(form) + SEYAME * (SEYAME in form)
            counts[key] = counts.get(key, 0) + count
        return counts

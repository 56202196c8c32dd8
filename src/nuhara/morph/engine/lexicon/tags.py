"""A lexicon's tags and suffixes as arrays, seen whole and in the parts that features need."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from nuhara.morph.engine.arrays import Bools, Floats, Ints, Keys, key_of
from nuhara.morph.engine.lexicon.lexicon import STEM_FIELDS, SUFFIX_FIELDS, Lexicon, Suffix, Tag

DOT_ABOVE, DOT_BELOW, DOT_FEMININE = range(3)
"""The columns of `Tags.dot_chances`."""
SIGNALS = (
    *("I", "we", "thou", "you", "she", "they"),
    *("perfect", "participle", "imperfect", "imperative"),
)
"""What a word tells of the passage around it: the columns of `Tags.signals`."""
_SHE_DID = ("perfect", "third", "feminine", "singular")
_ACTIVE = ("pael", "aphel")


@lru_cache(maxsize=1 << 12)
def chances_for_tag(values: Tag) -> tuple[float, float, float]:
    """By the grammars, the rough chance of a dot above, one below, and the feminine dot."""
    tag = dict(zip(STEM_FIELDS, values, strict=True))
    aspect, simple = tag["aspect"], tag["conjugation"] == "peal"
    # The table files ܗܽܘ "he" under demonstratives, apart from ܗܰܘ "that" only by having a person.
    if tag["demonstrative"] == "far":
        return (0.001, 0.4, 0) if tag["person"] else (0.85, 0.001, 0)
    if tag["pronoun_type"] == "personal":
        return 0.001, 0.05, 0
    if not aspect:
        return 0, 0, 0
    if aspect == "participle":
        active = tag["participle_type"] == "active"
        return (0.55 if simple else 0.2, 0.001, 0) if active else (0.05, 0.1, 0)
    if (tag["person"], tag["number"]) == ("first", "singular"):
        return 0.45, 0.03, 0
    she = (aspect, tag["person"], tag["gender"], tag["number"]) == _SHE_DID
    if simple:
        return 0.02, 0.5 if aspect == "perfect" else 0.25, 0.3 * she
    return (0.25, 0.1, 0.3 * she) if tag["conjugation"] in _ACTIVE else (0.08, 0.2, 0.3 * she)


def takes_feminine_dot(suffix: Suffix) -> bool:
    return suffix[0].endswith("ܗ") and "feminine" in suffix


class Tags:
    """Each attribute has a row for each tag, or for each suffix."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._places = lexicon.values.places
        self.values = _value_numbers(lexicon, STEM_FIELDS, lexicon.tags)
        suffix_tags = [suffix[1:] for suffix in lexicon.suffixes]
        self.suffix_values = _value_numbers(lexicon, SUFFIX_FIELDS, suffix_tags)
        columns: dict[str, Ints] = dict(zip(STEM_FIELDS, self.values.T, strict=True))
        of_suffix: dict[str, Ints] = dict(zip(SUFFIX_FIELDS, self.suffix_values.T, strict=True))
        self.category_number = columns["category"]

        def part(*names: str) -> Keys:
            return key_of(*(columns[name] for name in names))

        has = self.has
        is_noun, is_verb = has("category", "noun"), has("category", "verb")
        self.sort = part("category", "aspect", "noun_type", "pronoun_type")
        self.agreement = part("gender", "number")
        self.concord = part("gender", "number", "person")
        self.build = part("category", "conjugation", "aspect", "participle_type")
        self.inflection = part("category", "aspect", "state", "number", "person", "gender")
        self.shape = part("category", "aspect", "state", "number", "participle_type")
        self.person = part("category", "aspect", "person", "number")
        self.number, self.category = part("number"), part("category")
        self.aspect = part("aspect", "participle_type")
        self.role = key_of(self.category, has("state", "construct"))
        self.trait = key_of(part("conjugation"), columns["gender"] * is_noun)
        """What a lexeme tends to keep in all its forms."""
        self.joint = key_of(
            part("aspect", "state", "number"), part("person", "gender") * is_verb
        ) * ~has("state", "") + self.inflection * has("state", "")
        """What decides which suffixes a stem takes."""
        self.is_verb = ~has("aspect", "")
        self.is_noun = is_noun | has("category", "adjective") | (is_verb & has("aspect", ""))
        self.is_feminine = has("gender", "feminine") & has("number", "singular")
        self.speaker = part("person", "number") * (has("person", "first") | has("person", "second"))
        self.speaker[has("aspect", "imperative")] = 1
        self.wants_seyame = has("number", "plural") & (
            ~is_verb | has("gender", "feminine") | has("aspect", "")
        )
        self.wants_seyame &= ~has("category", "pronoun")

        self.dot_chances: Floats = np.array([chances_for_tag(tag) for tag in lexicon.tags])
        self.hers = np.array([takes_feminine_dot(suffix) for suffix in lexicon.suffixes])

        self.suffix_size = np.array([len(suffix[0]) for suffix in lexicon.suffixes])
        self.suffix_tag = key_of(*self.suffix_values.T)
        self.suffix_kind = key_of(of_suffix["suffix_kind"])
        speaks = np.array(["first" in each or "second" in each for each in lexicon.suffixes])
        self.suffix_speaker = (
            key_of(of_suffix["suffix_person"], of_suffix["suffix_number"]) * speaks
        )
        self.signals = np.array([_signals(STEM_FIELDS, tag) for tag in lexicon.tags])
        names = [name.removeprefix("suffix_") for name in SUFFIX_FIELDS]
        self.suffix_signals = np.array([_signals(names, tag) for tag in suffix_tags])

    def has(self, name: str, value: str) -> Bools:
        found: Bools = np.any(self.values == self._places.get((name, value), -1), axis=1)
        return found


def _signals(names: Sequence[str], values: Sequence[str]) -> list[bool]:
    tag = dict(zip(names, values, strict=True))
    aspect, person, is_plural = tag.get("aspect"), tag["person"], tag["number"] == "plural"
    given = {
        aspect,
        {"first": ("I", "we"), "second": ("thou", "you")}.get(person, ("", ""))[is_plural],
        "she" if tag["gender"] == "feminine" and not is_plural else "",
        "they" if aspect and person == "third" and is_plural else "",
    }
    return [name in given for name in SIGNALS]


def _value_numbers(lexicon: Lexicon, names: Sequence[str], rows: Sequence[Sequence[str]]) -> Ints:
    places = lexicon.values.places
    return np.array([[places[pair] for pair in zip(names, row, strict=True)] for row in rows])

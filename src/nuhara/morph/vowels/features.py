"""What the choice of a letter's vowel may depend on.

A template names atoms, and its feature is the hash of their values. The file of weights records
its templates, so an atom's meaning never changes: give a changed atom a new name.
"""

import hashlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.analysis import Analysis
from nuhara.morph.script import ALPHABET, consonants
from nuhara.morph.tradition import Tradition

TEMPLATES = (
    # Sounds.
    "tradition part this next",
    "tradition last this next to_end",
    "part last this next second",
    "part before_last last this next",
    "part this next second third",
    "part before_last last this next second",
    "tradition part c-1 c0 c1 c2 c3 to_end",
    # Patterns.
    "pattern at c0 c1",
    "pattern at skeleton",
    "pattern agreement to_end part this",
    "pattern agreement object to_end c0 next",
    "pattern agreement object at skeleton",
    "tradition pattern agreement object at shape",
    "pattern agreement to_stem_end stem_shape suffix",
    "pattern agreement to_stem_end next has_suffix",
    "pattern at stem_shape headword_shape",
    "pattern at c-1 c0 c1 c2 has_suffix",
    "category at shape",
    "category at this next second",
    "category at headword_shape this",
    "category at headword_shape next",
    # Endings.
    "tradition inflection to_end ending",
    "tradition category number suffix object to_end",
    "pattern agreement suffix object to_end",
    # The lexeme and the word.
    "headword category at this next",
    "tradition headword pattern this next",
    "headword pattern inflection at skeleton",
    "root pattern at skeleton",
    "stem pattern at",
    "form at",
    "tradition form pattern agreement object at",
    "tradition prefix form category at",
    # Proclitics.
    "tradition part at prefix this next",
)
CONTEXT_TEMPLATES = (
    "before form at pattern",
    "after form at pattern",
    "kind_before form at pattern",
    "kind_after form at pattern",
    "kind_before kind_after prefix form at",
)
KINDS_OF_STEP = 2 * 2 * 5 * 5
"""Transitions depend on the tradition, on following a proclitic, and on the two letters' class."""

_READ_IN_CONTEXT = frozenset({"ܗܘ", "ܗܝ", "ܡܢ", "ܐܢܐ", "ܐܘ", "ܐܢ", "ܗܘܐ", "ܗܘܘ", "ܗܘܬ", "ܗܘܝܬ"})
"""Little words whose tags leave their vowels open, such as ܗܽܘ, ܗܰܘ and the enclitic ܗ̱ܘ."""


class Context(NamedTuple):
    before: str = ""
    after: str = ""
    kind_before: str = ""
    kind_after: str = ""


class Form(NamedTuple):
    """What is to be vocalised."""

    letters: str
    analysis: Analysis
    tradition: Tradition
    context: Context | None = None


def context_of(
    words: Sequence[str], analyses: Sequence[Analysis | None], at: int
) -> Context | None:
    """The neighbours of a word whose vowels depend on them."""
    analysis = analyses[at]
    if not analysis or analysis["stem"] + analysis["suffix"] not in _READ_IN_CONTEXT:
        return None
    sides = [side if 0 <= side < len(words) else None for side in (at - 1, at + 1)]
    letters = ["" if side is None else consonants(words[side]) for side in sides]
    kinds = ["" if side is None else _kind(analyses[side], side > at) for side in sides]
    return Context(*letters, *kinds)


def _kind(analysis: Analysis | None, follows: bool) -> str:
    if not analysis:
        return "?"
    proclitic = analysis["prefix"][:1] if follows else ""
    return proclitic if proclitic == "ܕ" else proclitic + analysis["category"] + analysis["state"]


_WORD_ATOMS = (
    *("tradition", "prefix", "stem", "suffix", "form", "ending", "has_suffix"),
    *("shape", "skeleton", "stem_shape", "headword", "headword_shape", "root"),
    *("category", "number", "pattern", "agreement", "inflection", "object"),
    *Context._fields,
)
_LETTER_ATOMS = (
    *("before_last", "last", "this", "next", "second", "third", "c-1", "c0", "c1", "c2", "c3"),
    *("part", "at", "to_end", "to_stem_end"),
)
ATOMS = _WORD_ATOMS + _LETTER_ATOMS

_SKELETON = str.maketrans({letter: "C" for letter in ALPHABET if letter not in "ܐܘܝ"})
_SHAPE = str.maketrans({letter: "C" for letter in ALPHABET if letter not in "ܐܘܝܡܢܬ"})
_CLASSES = np.ones(256, np.int64)
for _number, _letters in enumerate((" ", "", "ܐ", "ܘ", "ܝ", "ܗܚܥܪ")):
    _CLASSES[[ord(letter) & 255 for letter in _letters]] = _number
_STEP_CLASSES = np.array([4, 0, 1, 2, 3, 0])
_GAP = "   "
_WINDOW = np.arange(-2, 4)


def cut(letters: str, analysis: Analysis) -> tuple[int, int]:
    """Where the stem begins and ends."""
    prefix, suffix = analysis["prefix"], analysis["suffix"]
    start = len(prefix) * (letters.startswith(prefix) and letters != prefix)
    return start, len(letters) - len(suffix) * letters[start:].endswith(suffix)


@lru_cache(maxsize=1 << 12)
def _hash(text: str) -> int:
    return crc32(text.encode())


def _word_atoms(form: Form) -> list[int]:
    tag = dict(form.analysis.pairs).get
    letters = form.letters
    start, end = cut(letters, form.analysis)
    stem, suffix = letters[start:end], letters[end:]
    category, aspect, state = tag("category", ""), tag("aspect", ""), tag("state", "")
    gender, number = tag("gender", ""), tag("number", "")
    conjugation, voice = tag("conjugation", ""), tag("participle_type", "")
    if category == "verb":
        # A participle has the same vowels whatever its person, and whether or not it has a state.
        is_participle = aspect == "participle" or bool(voice)
        state = state or "absolute" * is_participle
        pattern = f"{conjugation} {voice or aspect}"
        agreement = (state if is_participle else tag("person", "")) + gender + number
    else:
        pattern = category + tag("pronoun_type", "") + "proper" * (tag("noun_type") == "proper")
        agreement = state + gender + number
    headword = tag("headword", stem)
    values = (
        *(form.tradition, letters[:start], stem, suffix, stem + suffix, letters[start:][-3:]),
        "yes" * bool(suffix),
        *(stem.translate(_SHAPE) + suffix, (stem + suffix).translate(_SKELETON)),
        *(stem.translate(_SHAPE), headword, headword.translate(_SHAPE), tag("root", headword)),
        *(category, number, pattern, agreement, state + number),
        tag("suffix_person", "") + tag("suffix_gender", "") + tag("suffix_number", ""),
        *(form.context or Context()),
    )
    return [*map(_hash, values), start, end, len(letters), form.tradition == Tradition.EASTERN]


class Features(NamedTuple):
    """For each letter of some forms, in their order."""

    rows: NDArray[np.int32]
    """Of the table of weights, one for each template. Row 0 is for one that does not apply."""
    steps: NDArray[np.int64]
    """The kind of step from the letter before."""


def features_of(forms: Sequence[Form], templates: tuple[str, ...], bits: int) -> Features:
    words = np.array([_word_atoms(form) for form in forms], np.int64)
    sizes = words[:, -2]
    word = np.repeat(np.arange(len(forms)), sizes)
    start, end, size, eastern = words[word, -4:].T
    every = np.arange(len(word))
    at = every - (np.cumsum(sizes) - sizes)[word]
    text = _GAP.join(["", *(form.letters for form in forms), ""])
    codes = np.frombuffer(text.encode("utf-16-le"), np.uint8)[::2]
    window = codes[(every + len(_GAP) * (word + 1))[:, None] + _WINDOW].astype(np.int64)
    # The stem is seen as it would be without its proclitics.
    window[:, :2][(at >= start)[:, None] & ((at - start)[:, None] + _WINDOW[:2] < 0)] = ord(" ")
    classes = _CLASSES[window[:, 1:]]
    part = (at >= start).astype(np.int64) + (at >= end)
    atoms = np.column_stack([window, classes, part, at - start, size - at, end - at])
    of_words, of_letters, in_context = _multipliers(templates)
    keys = (words[:, :-4].view(np.uint64) @ of_words)[word] + atoms.view(np.uint64) @ of_letters
    rows = (keys >> np.uint64(64 - bits)).astype(np.int32)
    rows[np.array([form.context is None for form in forms])[word, None] & in_context] = 0
    after_proclitic = (at > 0) & (at <= start)
    last, this = _STEP_CLASSES[classes[:, :2]].T
    return Features(rows, ((eastern * 2 + after_proclitic) * 5 + last) * 5 + this)


@cache
def _multipliers(
    templates: tuple[str, ...],
) -> tuple[NDArray[np.uint64], NDArray[np.uint64], NDArray[np.bool_]]:
    table = np.zeros((len(ATOMS), len(templates)), np.uint64)
    for column, template in enumerate(templates):
        for atom in template.split():
            digest = hashlib.sha256(f"{template}/{atom}".encode()).digest()
            table[ATOMS.index(atom), column] = int.from_bytes(digest[:8]) | 1
    words = len(_WORD_ATOMS)
    in_context = np.asarray(table[words - len(Context._fields) : words].any(axis=0))
    return table[:words], table[words:], in_context

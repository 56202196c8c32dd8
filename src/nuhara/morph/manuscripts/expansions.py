"""The words that an abbreviation, or a word with lost letters, may stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.editorial_signs import ONE_LOST, SOME_LOST, has_lost_letters, letter_pattern
from nuhara.morph.manuscripts.word_index import WordIndex
from nuhara.morph.script import RISH, SEYAME, consonants

_MOST = 6
_UNLISTED = 1.0
"""The weight left for words that the model has not seen, as a count."""
_CONVENTIONAL_SHARE = 0.9
_USUALLY_DROPPED = {"ܘܗܝ": ("ܗܝ", 100.0), "ܘܢ": ("ܢ", 8.0)}
"""Endings, the part of them that scribes habitually leave off, and how much likelier that is."""
_OTHER_LENGTH = 0.02
"""How often an editor misjudges how many letters are lost."""
_ELLIPSIS = ONE_LOST * 3
_UNMARKED_PLURAL = 0.3

# Each word with the fewest letters that stand for it by convention.
_CONVENTIONAL = {
    "ܘܫܪܟܐ": 2,
    "ܬܫܒܘܚܬܐ": 2,
    "ܩܕܝܫܐ": 2,
    "ܫܘܒܚܐ": 2,
    "ܗܢܘ": 1,
    "ܗܠܠܘܝܐ": 2,
    "ܩܫܝܫܐ": 2,
    "ܐܦܝܣܩܘܦܐ": 3,
    "ܦܛܪܝܪܟܐ": 2,
    "ܡܝܛܪܘܦܘܠܝܛܐ": 3,
    "ܩܬܘܠܝܩܐ": 3,
    "ܡܫܡܫܢܐ": 3,
    "ܛܘܒܢܐ": 3,
    "ܩܦܠܐܘܢ": 2,
    "ܡܙܡܘܪܐ": 2,
    "ܨܠܘܬܐ": 3,
    "ܥܘܢܝܬܐ": 3,
    "ܦܬܓܡܐ": 2,
    "ܐܘܢܓܠܝܘܢ": 3,
    "ܩܪܝܢܐ": 3,
    "ܡܛܠ": 2,
}
_BY_ABBREVIATION = {
    word[:size]: word for word, least in _CONVENTIONAL.items() for size in range(least, len(word))
}
_AFTER_PROCLITICS = ("", "ܘ", "ܕ", "ܒ", "ܠ", "ܘܕ", "ܘܒ", "ܘܠ", "ܕܒ")


class Expansion(NamedTuple):
    word: str
    """Its consonants, with seyame if the written word has it."""
    share: float


def conventional(letters: str) -> str:
    """The word that a well-known abbreviation stands for, or nothing."""
    for prefix in _AFTER_PROCLITICS:
        rest = letters[len(prefix) :]
        # After a proclitic, one letter is too little to go by.
        if (
            letters.startswith(prefix)
            and rest in _BY_ABBREVIATION
            and (len(rest) > 1 or not prefix)
        ):
            return prefix + _BY_ABBREVIATION[rest]
    return ""


def expansions_of(form: str, index: WordIndex, fixed: Constraints) -> list[Expansion]:
    """The likeliest first. Their shares leave room for a word that is not listed."""
    letters, is_damaged = consonants(form), has_lost_letters(form)
    pattern = letter_pattern(form) if is_damaged else letters + SOME_LOST
    weights = _weights(pattern, form, index, fixed)
    if not weights and not is_damaged and len(letters) > 2:
        # A contraction keeps the word's end, and drops letters before it.
        weights = _weights(letters[:-1] + SOME_LOST + letters[-1], form, index, fixed)
    for word in weights:
        weights[word] *= _gap_fit(pattern, word) if is_damaged else _habit(letters, word)
    total = sum(weights.values()) + _UNLISTED
    shares = {word: weight / total for word, weight in weights.items()}
    usual = "" if is_damaged else conventional(letters)
    if usual and (usual in weights or not fixed or usual.endswith(fixed.get("headword") or "-")):
        shares = {word: share * (1 - _CONVENTIONAL_SHARE) for word, share in shares.items()}
        shares[usual] = shares.get(usual, 0) + _CONVENTIONAL_SHARE
    best = sorted(shares, key=lambda word: (-shares[word], word))[:_MOST]
    return [Expansion(_with_seyame(word, form), shares[word]) for word in best]


def cut_to_written(analysis: Analysis, form: str) -> Analysis:
    """The analysis of the full word, with segments that hold only the letters that are written."""
    letters = consonants(form)
    prefix, stem = analysis["prefix"], analysis["stem"]
    places = _places(form, prefix + stem + analysis["suffix"])
    start, end = (sum(at < edge for at in places) for edge in (len(prefix), len(prefix + stem)))
    if start == end:
        start, end = (start, end + 1) if end < len(letters) else (max(start - 1, 0), end)
    segments = {"prefix": letters[:start], "stem": letters[start:end], "suffix": letters[end:]}
    return analysis.replace(segments)


def _places(form: str, word: str) -> list[int]:
    """Where each written letter stands in the full word."""
    letters, own = consonants(form), letter_pattern(form)
    is_opening = own == letters and word.startswith(letters)
    for pattern in () if is_opening else (own, SOME_LOST.join(letters) + SOME_LOST):
        parts = (".*?" if c in (ONE_LOST, SOME_LOST) else f"({re.escape(c)})" for c in pattern)
        if match := re.fullmatch(re.sub(r"(\.\*\?)+", ".*?", "".join(parts)), word):
            return [match.start(group + 1) for group in range(len(match.groups()))]
    return list(range(len(letters)))


def _weights(pattern: str, form: str, index: WordIndex, fixed: Constraints) -> dict[str, float]:
    weights: defaultdict[str, float] = defaultdict(float)
    for prefix, rest in _cuts(pattern, index):
        if fixed.get("prefix", prefix) == prefix or not pattern.startswith(prefix):
            for word, count, plurals in index.find(_expression(rest), fixed):
                singulars = count - plurals
                if SEYAME in form:
                    weight = plurals + 0.01 * singulars
                else:
                    weight = singulars + _UNMARKED_PLURAL * plurals
                weights[prefix + word] += weight * index.prefixes[prefix]
    return weights


def _cuts(pattern: str, index: WordIndex) -> Iterator[tuple[str, str]]:
    """Each prefix that the word may begin with, and the pattern of the rest, which has letters."""
    for prefix in index.prefixes:
        rest = pattern[len(prefix) :]
        fits = all(sign in (own, ONE_LOST) for own, sign in zip(prefix, pattern, strict=False))
        if fits and rest.strip(ONE_LOST + SOME_LOST):
            yield prefix, rest


def _expression(pattern: str) -> str:
    """A gap may be a letter or two longer or shorter than the editor thought."""

    def gap(match: re.Match[str]) -> str:
        size = len(match[0])
        return ".+" if SOME_LOST in match[0] or size > 2 else f".{{1,{size + 1}}}"

    return re.sub(f"[{ONE_LOST}{SOME_LOST}]+", gap, pattern)


def _gap_fit(pattern: str, word: str) -> float:
    """Three dots often mean any number of letters."""
    if SOME_LOST in pattern or len(word) == len(pattern):
        return 1.0
    return 0.3 if _ELLIPSIS in pattern else _OTHER_LENGTH


def _habit(letters: str, word: str) -> float:
    dropped = word[len(letters) :]
    for ending, (usual, odds) in _USUALLY_DROPPED.items():
        if dropped == usual and word.endswith(ending):
            return odds
    return 1.0


def _with_seyame(word: str, form: str) -> str:
    if SEYAME not in form:
        return word
    written = consonants(form.partition(SEYAME)[0])
    at = len(written) if written and word.startswith(written) else word.rfind(RISH) + 1
    at = at or len(word) - 1
    return word[:at] + SEYAME + word[at:]

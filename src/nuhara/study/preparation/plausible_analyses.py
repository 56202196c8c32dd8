"""The analyses that a word could have, by analogy with the words of a training corpus."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Sentence
from nuhara.morph.scheme import LENGTH, Scheme
from nuhara.morph.script import consonants

_KNOWN_HEADWORD_BONUS = 4.0
"""In the log of a count: a real headword is far more believable than one made by analogy."""


class _Pattern(NamedTuple):
    """An attested analysis less the letters that its stem and its headword share."""

    tags: Analysis
    """With the affixes."""
    stem_edges: tuple[str, str]
    headword_edges: tuple[str, str]
    stem_length: int
    last_letter: str
    """Kept only if it is one of those that mark an inflection."""


class PlausibleAnalyses:
    def __init__(self, scheme: Scheme, corpus: Iterable[Sentence]) -> None:
        attested = Counter(
            analysis.replace({LENGTH: ""})
            for sentence in corpus
            for example in sentence
            for analysis, _ in example.analyses
        )
        self._has_stems = all(name in scheme for name in ("prefix", "stem", "suffix", "headword"))
        self._attested = attested
        self._patterns: dict[tuple[str, str, int], Counter[_Pattern]] = defaultdict(Counter)
        self._lexemes: Counter[tuple[str, str]] = Counter()
        self._roots: dict[tuple[str, str], str] = {}
        for analysis, count in attested.items() if self._has_stems else ():
            lexeme = analysis["headword"], analysis["category"]
            self._lexemes[lexeme] += count
            self._roots[lexeme] = analysis["root"]
            pattern = _pattern_of(analysis)
            self._patterns[analysis["prefix"], analysis["suffix"], pattern.stem_length][
                pattern
            ] += 1

    def of(self, word: str) -> dict[Analysis, float]:
        """Each with the log of how usual it is. Its affixes and tags have been seen together."""
        if not self._has_stems:
            return {analysis: math.log(count) for analysis, count in self._attested.items()}
        letters, counts = consonants(word), Counter[Analysis]()
        for start in range(len(letters)):
            for end in range(start + 1, len(letters) + 1):
                alike = self._patterns.get((letters[:start], letters[end:], end - start), Counter())
                for pattern, count in alike.items():
                    if analysis := self._applied(pattern, letters[start:end]):
                        counts[analysis] += count
        return {each: math.log(count) + self._bonus(each) for each, count in counts.items()}

    def _applied(self, pattern: _Pattern, stem: str) -> Analysis | None:
        (head, tail), (new_head, new_tail) = pattern.stem_edges, pattern.headword_edges
        if not (stem.startswith(head) and stem.endswith(tail)):
            return None
        if _ending(stem) != pattern.last_letter:
            return None
        shared = stem[len(head) : len(stem) - len(tail)]
        headword = new_head + shared + new_tail
        root = self._roots.get((headword, pattern.tags["category"])) or headword.rstrip("ܐ")
        return pattern.tags.replace({"stem": stem, "headword": headword, "root": root or headword})

    def _bonus(self, analysis: Analysis) -> float:
        is_known = (analysis["headword"], analysis["category"]) in self._lexemes
        return _KNOWN_HEADWORD_BONUS * is_known


def _pattern_of(analysis: Analysis) -> _Pattern:
    stem, headword = analysis["stem"], analysis["headword"]
    in_stem, in_headword, size = SequenceMatcher(None, stem, headword).find_longest_match()
    return _Pattern(
        analysis.replace({"stem": "", "headword": "", "root": ""}),
        (stem[:in_stem], stem[in_stem + size :]),
        (headword[:in_headword], headword[in_headword + size :]),
        len(stem),
        _ending(stem),
    )


def _ending(stem: str) -> str:
    return stem[-1:] if stem.endswith(("ܐ", "ܘ", "ܝ", "ܢ", "ܬ")) else ""

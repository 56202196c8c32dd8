"""Learning from texts that nobody has analysed, by way of a model's own confident readings.

Vowels settle most of what consonants leave open. So pointed texts teach which conjugations a verb
has, and which readings are usual outside the Bible. All texts show which guessed words are real.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Reading
from nuhara.morph.evaluation.outcomes import with_marks
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.mark_levels import Marking
from nuhara.morph.text_context import text_queries

Text: TypeAlias = Sequence[Sequence[str]]

_POINTED = 1.0
"""Vowels to a word."""
_KEEP_VOWELS = 0.2
_SURE = 0.6
_FAIR_GUESS = 0.25
_SPELLINGS_OF_A_REAL_WORD = 3
_TIMES_SEEN = 2


class AnalysedText(NamedTuple):
    """A text, and a model's best reading of each word."""

    text: Text
    readings: list[list[Reading]]
    is_pointed: bool


def is_pointed(text: Text) -> bool:
    return _marking(text).vowels >= _POINTED


def read_text(model: Analyzer, text: Text) -> AnalysedText:
    rankings = model.analyse(text_queries(text))
    readings = [[ranking[0] for ranking in sentence] for sentence in rankings]
    return AnalysedText(text, readings, is_pointed(text))


class PseudoLabels:
    """What is worth keeping of a model's readings."""

    def __init__(self, texts: Sequence[AnalysedText]) -> None:
        self._texts = texts
        spellings: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for reading in _readings(texts):
            if reading.guessed and reading.probability >= _FAIR_GUESS:
                each = reading.analysis
                spellings[_lexeme(each)].add(each["prefix"] + each["stem"] + each["suffix"])
        self._real = {
            lexeme for lexeme, found in spellings.items() if len(found) >= _SPELLINGS_OF_A_REAL_WORD
        }

    def sentences(self, seed: int) -> list[Sentence]:
        """The pointed texts, each whole and in order, since a sentence is read after the last.

        Most lose their vowels, which have done their work. With them, the model would mostly be
        taught what it has just said itself.
        """
        pointed = [read for read in self._texts if read.is_pointed]
        random.Random(seed).shuffle(pointed)
        chosen = [
            [self._example(form, each) for form, each in zip(forms, readings, strict=True)]
            for read in pointed
            for forms, readings in zip(read.text, read.readings, strict=True)
        ]
        kept = round(_KEEP_VOWELS * len(chosen))
        return [*chosen[:kept], *with_marks(chosen[kept:], "seyame")]

    def words(self, besides: Iterable[Sentence]) -> list[Analysis]:
        """The recurring analyses that those sentences lack."""
        counts = Counter(
            reading.analysis
            for read in self._texts
            for reading in _readings([read])
            if (read.is_pointed or reading.guessed) and self._is_trusted(reading)
        )
        bare: Counter[Analysis] = Counter()
        for analysis, count in counts.items():
            bare[analysis.replace({"prefix": ""})] += count
        taught = {each for words in besides for word in words for each, _ in word.analyses}
        known = {each.replace({"prefix": ""}) for each in taught}
        return [each for each, count in bare.items() if count >= _TIMES_SEEN and each not in known]

    def _is_trusted(self, reading: Reading) -> bool:
        if reading.doubt:
            return False
        if reading.guessed:
            return reading.probability >= _FAIR_GUESS and _lexeme(reading.analysis) in self._real
        return reading.probability >= _SURE

    def _example(self, form: str, reading: Reading) -> Example:
        if self._is_trusted(reading):
            return Example.gold(form, reading.analysis)
        return Example(form)


def _marking(text: Text) -> Marking:
    return Marking.of(word for sentence in text for word in sentence)


def _readings(texts: Iterable[AnalysedText]) -> Iterable[Reading]:
    return (reading for read in texts for sentence in read.readings for reading in sentence)


def _lexeme(analysis: Analysis) -> tuple[str, str]:
    return analysis["headword"], analysis["category"]

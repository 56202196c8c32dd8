"""Learning from texts that nobody has analysed, by way of a model's own readings.

Vowels settle most of what consonants leave open, and a scribe's dots much of it. So marked texts
teach which conjugations a verb has, and which readings are usual outside the Bible. All texts show
which guessed words are real.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Ranking, Reading
from nuhara.morph.evaluation.outcomes import with_marks
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.mark_levels import Marking
from nuhara.morph.text_context import text_queries

Text: TypeAlias = Sequence[Sequence[str]]

_POINTED, _DOTTED = 1.0, 0.05
"""Vowels to a word, and dots to a word."""
_DOTTED_SENTENCES = 700
"""Of each text, or a few long ones would outweigh the rest."""
_KEEP_VOWELS = 0.2
_SURE = 0.6
_RIVALS, _FAIR_RIVAL = 3, 0.1
_FAIR_GUESS = 0.25
_SPELLINGS_OF_A_REAL_WORD = 3
_TIMES_SEEN = 2


class AnalysedText(NamedTuple):
    """A text, and a model's likely readings of each word."""

    text: Text
    rankings: Sequence[Sequence[Ranking]]
    marking: Marking


def read_text(model: Analyzer, text: Text) -> AnalysedText:
    marking = Marking.of(word for sentence in text for word in sentence)
    queries = text_queries(text)
    opening = queries[: _DOTTED_SENTENCES * _is_dotted(marking)]
    rankings = model.analyse(opening, _RIVALS) + model.analyse(queries[len(opening) :])
    return AnalysedText(text, rankings, marking)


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
        """The marked texts, each in order, since a sentence is read after those before it.

        Most lose their vowels, which have done their work. With them, the model would mostly be
        taught what it has just said itself.
        """
        texts = random.Random(seed).sample(self._texts, len(self._texts))
        pointed = [
            each for read in texts if is_pointed(read.marking) for each in self._sentences(read)
        ]
        dotted = [
            each
            for read in texts
            if _is_dotted(read.marking)
            for each in self._sentences(read, _DOTTED_SENTENCES)
        ]
        kept = round(_KEEP_VOWELS * len(pointed))
        return [*pointed[:kept], *with_marks(pointed[kept:], "seyame"), *dotted]

    def words(self, besides: Iterable[Sentence]) -> list[Analysis]:
        """The recurring analyses that those sentences lack."""
        counts = Counter(
            reading.analysis
            for read in self._texts
            for reading in _readings([read])
            if (is_pointed(read.marking) or reading.guessed) and self._is_trusted(reading)
        )
        bare: Counter[Analysis] = Counter()
        for analysis, count in counts.items():
            bare[analysis.replace({"prefix": ""})] += count
        taught = {each for words in besides for word in words for each, _ in word.analyses}
        known = {each.replace({"prefix": ""}) for each in taught}
        return [each for each, count in bare.items() if count >= _TIMES_SEEN and each not in known]

    def _is_trusted(self, reading: Reading) -> bool:
        if not _is_written_out(reading):
            return False
        if reading.guessed:
            return reading.probability >= _FAIR_GUESS and _lexeme(reading.analysis) in self._real
        return reading.probability >= _SURE

    def _sentences(self, read: AnalysedText, most: int | None = None) -> list[Sentence]:
        return [
            [self._example(form, each) for form, each in zip(forms, rankings, strict=True)]
            for forms, rankings in zip(read.text[:most], read.rankings[:most], strict=True)
        ]

    def _example(self, form: str, ranking: Ranking) -> Example:
        """Where only dots were read, rivals share the label, lest a doubt be taught as a fact."""
        best = ranking[0]
        if best.guessed or not _is_written_out(best):
            return Example.gold(form, best.analysis) if self._is_trusted(best) else Example(form)
        rivals = [each for each in ranking if each.probability > _FAIR_RIVAL and not each.guessed]
        if (total := sum(each.probability for each in rivals)) < _SURE:
            return Example(form)
        return Example.weighted(
            form, [(each.analysis, each.probability / total) for each in rivals]
        )


def _is_written_out(reading: Reading) -> bool:
    """An abbreviation, a number or a word with a gap is no spelling to learn."""
    return not (reading.expansion or reading.doubt)


def is_pointed(marking: Marking) -> bool:
    return marking.vowels >= _POINTED


def _is_dotted(marking: Marking) -> bool:
    return not is_pointed(marking) and marking.dots > _DOTTED


def _readings(texts: Iterable[AnalysedText]) -> Iterable[Reading]:
    return (each[0] for read in texts for sentence in read.rankings for each in sentence)


def _lexeme(analysis: Analysis) -> tuple[str, str]:
    return analysis["headword"], analysis["category"]

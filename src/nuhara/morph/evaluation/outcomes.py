"""An analyzer's answers beside the gold analyses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Ranking
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.mark_levels import Marking
from nuhara.morph.script import Marks, has_syriac, keep_marks
from nuhara.morph.text_context import text_queries
from nuhara.progress import Progress, silent

_SENTENCES_AT_ONCE = 1000


class Outcome(NamedTuple):
    form: str
    gold: Analysis
    answer: Analysis
    confidence: float
    known: bool | None
    """Whether the analyzer was trained on this spelling, if it can tell."""

    @property
    def is_right(self) -> bool:
        return self.gold == self.answer


def gold_of(example: Example) -> Analysis | None:
    """The weightiest whole analysis. A word that has none is only context."""
    return max(example.analyses, key=lambda pair: pair[1])[0] if example.analyses else None


def analysed_words(sentence: Sentence) -> int:
    return sum(bool(example.analyses) for example in sentence)


def with_marks(sentences: Sequence[Sentence], marks: Marks) -> list[Sentence]:
    def stripped(word: Example) -> Example:
        return replace(word, form=keep_marks(word.form, marks)) if has_syriac(word.form) else word

    return list(sentences) if marks == "all" else [list(map(stripped, each)) for each in sentences]


def marking_of(sentences: Sequence[Sentence]) -> Marking:
    return Marking.of(example.form for sentence in sentences for example in sentence)


def best_answer(ranking: Ranking) -> Analysis:
    return ranking[0].analysis if ranking else Analysis()


def try_out(
    analyzer: Analyzer, sentences: Sequence[Sentence], progress: Progress = silent
) -> list[list[Outcome]]:
    """Each sentence's words that have a gold analysis. The sentences are read as one text."""
    queries = text_queries([[each.form for each in sentence] for sentence in sentences])
    outcomes = []
    for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
        run = sentences[start : start + _SENTENCES_AT_ONCE]
        answers = analyzer.analyse(queries[start : start + _SENTENCES_AT_ONCE])
        for sentence, rankings in zip(run, answers, strict=True):
            if scored := list(_outcomes(analyzer, sentence, rankings)):
                outcomes.append(scored)
        progress("Evaluating", (start + len(run)) / len(sentences))
    return outcomes


def _outcomes(
    analyzer: Analyzer, sentence: Sentence, rankings: Sequence[Ranking]
) -> Iterator[Outcome]:
    knows = getattr(analyzer, "knows", None)
    for example, ranking in zip(sentence, rankings, strict=True):
        if (gold := gold_of(example)) is not None:
            confidence = ranking[0].probability if ranking else 0.0
            known = knows(example.form) if knows else None
            yield Outcome(example.form, gold, best_answer(ranking), confidence, known)

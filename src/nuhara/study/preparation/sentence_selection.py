"""Choosing a study's sentences, and keeping them out of its training data."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from nuhara.corpus.document import Word
from nuhara.corpus.examples import labelled_examples
from nuhara.corpus.records import spelling_of
from nuhara.errors import NuharaError
from nuhara.messages import counted
from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Example
from nuhara.morph.examples import Sentence as Examples
from nuhara.morph.scheme import Scheme
from nuhara.study.design.design import Design, Selection
from nuhara.study.design.locations import name_of
from nuhara.study.preparation.clauses import Excerpt, excerpts, is_drawn
from nuhara.study.preparation.gold_sentences import gold_answers, has_gold_layer, read_source

_TELLING_WORDS = 4
"""A shorter run of words turns up in other sentences by chance, and gives nothing away."""
_TUTORIAL_WORDS = 5


class Phase(StrEnum):
    TUTORIAL = "tutorial"
    PRACTICE = "practice"
    MAIN = "main"
    EXTRA = "extra"


@dataclass(frozen=True)
class StudySentence:
    """One sentence of a study."""

    phase: Phase
    label: str
    words: tuple[Word, ...]
    gold: tuple[Analysis, ...]
    before: str = ""
    after: str = ""

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]


@dataclass(frozen=True)
class SentenceSelection:
    items: list[StudySentence]
    training: list[Examples]
    held_out: int
    """How many training sentences were left out because the study has them."""
    notices: list[str]


def gather(design: Design, scheme: Scheme) -> SentenceSelection:
    return with_training(design, scheme, *choose(design, scheme))


def with_training(
    design: Design,
    scheme: Scheme,
    chosen: Sequence[tuple[Excerpt, StudySentence]],
    notices: list[str],
) -> SentenceSelection:
    """Adds the training corpus without those sentences, and a sentence for the lessons."""
    is_held_out = _HeldOut([excerpt for excerpt, _ in chosen])
    sources = {source: read_source(source, scheme) for source in design.training}
    corpus = [
        sentence
        for source, documents in sources.items()
        for _, sentence in labelled_examples(
            source if isinstance(source, Path) else Path(name_of(source)), scheme, documents
        )
    ]
    training = [sentence for sentence in corpus if not is_held_out(sentence)]
    items = [item for _, item in chosen]
    spare = excerpts([text for documents in sources.values() for text in documents], clauses=False)
    tutorial = _tutorial(spare, is_held_out, items, scheme)
    return SentenceSelection([tutorial, *items], training, len(corpus) - len(training), notices)


def choose(design: Design, scheme: Scheme) -> tuple[list[tuple[Excerpt, StudySentence]], list[str]]:
    """The practice, main and further sentences in order, and what the researcher should know."""
    if design.gold is None:
        raise NuharaError("The study has no gold sentences. Name a word table or a project.")
    documents = read_source(design.gold, scheme)
    # Clauses that were drawn for a study are not to be mixed with a project's other work.
    documents = list(filter(is_drawn, documents)) or documents
    gold_layer = has_gold_layer(documents)
    clauses = design.selection is Selection.CLAUSES and scheme.target != "sentence"
    pool = [each for each in excerpts(documents, clauses=clauses) if each.fits(design.longest)]
    if design.selection is not Selection.FIRST:
        random.Random(design.seed).shuffle(pool)
    phases = [Phase.PRACTICE] * design.practice + [Phase.MAIN] * design.main
    phases += [Phase.EXTRA] * design.extra
    chosen: list[tuple[Excerpt, StudySentence]] = []
    labels: Counter[str] = Counter()
    unfinished = []
    for excerpt in pool:
        if len(chosen) == len(phases):
            break
        if gold := gold_answers(excerpt.words, scheme, gold_layer=gold_layer):
            labels[excerpt.label] += 1
            repeat = f" #{labels[excerpt.label]}" if labels[excerpt.label] > 1 else ""
            before, after = excerpt.context(design.context_words)
            phase, words = phases[len(chosen)], bare(excerpt.words)
            chosen.append(
                (excerpt, StudySentence(phase, excerpt.label + repeat, words, gold, before, after))
            )
        elif any(label.status.is_decided for word in excerpt.words for label in word.labels):
            unfinished.append(excerpt.label)
    return chosen, list(_notices(design, len(chosen), unfinished, gold_layer=gold_layer))


def _notices(
    design: Design, found: int, unfinished: Sequence[str], *, gold_layer: bool
) -> Iterator[str]:
    name = name_of(design.gold) if design.gold else ""
    rule = "every word in the gold layer" if gold_layer else "every word analysed, without dissent"
    if found <= design.practice:
        raise NuharaError(
            f"{name} has {counted(found, 'gold sentence')} ({rule}; suggestions do not count), and "
            f"practice alone takes {design.practice}. Analyse more, or choose another source."
        )
    if found < design.practice + design.main:
        yield (
            f"{name} has gold answers for only {found - design.practice} of the {design.main} "
            "main sentences, so the study is that much shorter."
        )
    if unfinished:
        yield (
            f"Skipped {counted(len(unfinished), 'sentence')} of {name}, first "
            f"{unfinished[0]!r}: a gold sentence has {rule}."
        )


class _HeldOut:
    """Knows a study's sentences under any pointing, and inside or as part of other sentences."""

    def __init__(self, chosen: Sequence[Excerpt]) -> None:
        self._keys = {_key(words) for e in chosen for words in (e.words, e.sentence.words)}
        self._telling = [_key(each.words) for each in chosen if len(each.words) >= _TELLING_WORDS]
        self._joined = "\n".join(self._telling)

    def __call__(self, words: Sequence[Word | Example]) -> bool:
        key = _key(words)
        is_part = len(words) >= _TELLING_WORDS and key in self._joined
        return is_part or key in self._keys or any(each in key for each in self._telling)


def _key(words: Sequence[Word | Example]) -> str:
    return f" {' '.join(spelling_of(word.form) for word in words)} "


def _tutorial(
    corpus: Iterable[Excerpt], is_held_out: _HeldOut, items: Sequence[StudySentence], scheme: Scheme
) -> StudySentence:
    """A short training sentence, so that trying the controls spoils no sentence of the study."""
    for excerpt in sorted(corpus, key=lambda each: abs(len(each.words) - _TUTORIAL_WORDS)):
        gold = gold_answers(excerpt.words, scheme, gold_layer=False)
        if gold and not is_held_out(excerpt.words):
            return StudySentence(Phase.TUTORIAL, "training", bare(excerpt.words), gold)
    # Experts are not timed against each other, so seeing a sentence early spoils nothing.
    spare = next((item for item in items if item.phase is Phase.PRACTICE or not item.gold), None)
    if spare is None:
        raise NuharaError(
            "The study has no sentence on which to teach the controls. Give it a practice "
            "sentence or a training corpus."
        )
    return StudySentence(Phase.TUTORIAL, "training", spare.words, spare.gold)


def bare(words: Sequence[Word]) -> tuple[Word, ...]:
    return tuple(Word(word.form, word.after) for word in words)

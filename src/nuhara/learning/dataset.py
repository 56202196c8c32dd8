"""A project's work as examples, of which a part is always held back to test models on."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection

from nuhara.corpus.document import Flag, Status
from nuhara.corpus.records import GOLD, LAYERS, SEDRA, Annotation, StoredSentence, StoredWord
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.precedence import opinions, settled_annotation
from nuhara.corpus.store.progress_queries import flagged_words, list_authors, texts_worked_on
from nuhara.corpus.store.store import Store
from nuhara.learning.consensus_labels import with_truths
from nuhara.learning.project_consensus import project_consensus
from nuhara.morph.analyzer import Analyzer
from nuhara.morph.evaluation.outcomes import Outcome, analysed_words, try_out, with_marks
from nuhara.morph.examples import Example, Sentence
from nuhara.morph.manuscripts.marks import is_incomplete
from nuhara.morph.scheme import Scheme, with_length
from nuhara.morph.script import Marks
from nuhara.progress import Progress, silent

HELD_BACK_ONE_IN = 5
_MOST_HELD_BACK = 5000
MOST_WORDS = 300_000
"""Training takes over 2 kB a word, and goes on beside the window on a laptop."""


class DatasetSentence(NamedTuple):
    text_id: int
    split_key: int
    """A hash of the sentence's id, which decides whether it is held back."""
    examples: Sentence
    word_ids: list[int]


@dataclass(frozen=True)
class Dataset:
    training: list[DatasetSentence]
    held_back: list[DatasetSentence]

    @property
    def whole(self) -> list[DatasetSentence]:
        return sorted(self.training + self.held_back, key=lambda each: each.text_id)


def load_dataset(
    store: Store,
    authors: Collection[str] | None,
    progress: Progress = silent,
    *,
    weigh: bool = False,
    asked_of: str | None = None,
    only_new: bool = False,
    most_words: int | None = None,
) -> Dataset:
    """The finished analyses of those authors, or of everyone, from the latest texts.

    With `weigh`, several people's work is labelled by its consensus. With `asked_of`, gold words
    that this person has not decided are left out, since they may be put to them as questions.
    With `only_new`, so is a sentence that has only SEDRA's analyses, accepted or not: the
    shipped model learnt it, and would both gain nothing from it and pass any test on it.
    """
    sentences, size = [], 0
    with store.read() as db:
        hidden = set(flagged_words(db, Flag.FOREIGN))
        everyone = set(list_authors(db) if authors is None else authors)
        wanted = everyone - {SEDRA} if only_new else everyone
        for sentence in _latest_first(db, wanted, authors, progress):
            said = (each for word in sentence.words for each in opinions(word))
            if not any(a.author in wanted and not (only_new and _repeats_sedra(a)) for a in said):
                continue
            hidden |= {w.id for w in sentence.words if asked_of and _is_question(w, asked_of)}
            examples = [_example(word, store.scheme, hidden) for word in sentence.words]
            if analysed_words(examples):
                head, ids = sentence.head, [word.id for word in sentence.words]
                sentences.append(
                    DatasetSentence(head.text_id, content_id(str(head.id)), examples, ids)
                )
                if (size := size + len(examples)) >= (most_words or MOST_WORDS):
                    break
    sentences.sort(key=lambda each: each.text_id)
    held_back = _held_back_keys(sentences, _MOST_HELD_BACK)
    # As old texts drop out, the next sentences are held back in their place, and must be untrained.
    excluded = (
        _held_back_keys(sentences, 2 * _MOST_HELD_BACK) if 2 * size > MOST_WORDS else held_back
    )
    if weigh and len(everyone - set(LAYERS)) > 1:
        consensus = project_consensus(
            store, progress, authors, {each.text_id for each in sentences}
        )
        for at, each in enumerate(sentences):
            # A test needs one answer, and one that a person gave.
            labels = consensus.best_given if each.split_key in held_back else consensus.truths
            truths = (() if key in hidden else labels.get(key, ()) for key in each.word_ids)
            sentences[at] = each._replace(examples=list(map(with_truths, each.examples, truths)))
    training = [each for each in sentences if each.split_key not in excluded]
    return Dataset(training, [each for each in sentences if each.split_key in held_back])


def words_in(sentences: Iterable[DatasetSentence]) -> int:
    return sum(analysed_words(each.examples) for each in sentences)


def sentences_of(sentences: Iterable[DatasetSentence]) -> list[Sentence]:
    return [each.examples for each in sentences]


def evaluate_on(
    analyzer: Analyzer, sentences: Iterable[DatasetSentence], marks: Marks = "all"
) -> list[list[Outcome]]:
    """Text by text, since each is marked in its own way."""
    return [
        outcomes
        for _, text in groupby(sentences, lambda each: each.text_id)
        for outcomes in try_out(analyzer, with_marks(sentences_of(text), marks))
    ]


def _latest_first(
    db: Connection, wanted: Collection[str], authors: Collection[str] | None, progress: Progress
) -> Iterator[StoredSentence]:
    """The texts in which one of the `wanted` decided a word, with the `authors`' analyses."""
    text_ids = texts_worked_on(db, wanted)
    for number, text_id in enumerate(text_ids):
        progress("Reading the project's work", number / len(text_ids))
        yield from stream_text(db, text_id, authors)


def _repeats_sedra(made: Annotation) -> bool:
    return made.reviews_published and made.status is Status.ACCEPTED


def _is_question(word: StoredWord, person: str) -> bool:
    authors = {each.author for each in opinions(word)}
    return GOLD in authors and person not in authors


def _example(word: StoredWord, scheme: Scheme, hidden: Collection[int]) -> Example:
    best = settled_annotation(word)
    # The segments of an abbreviation would teach it as a word.
    if best is None or word.id in hidden or (scheme.segments and is_incomplete(word.form)):
        return Example(word.form)
    return Example.gold(word.form, with_length(scheme, best.analysis, best.length))


def _held_back_keys(sentences: Iterable[DatasetSentence], most_words: int) -> set[int]:
    """As work is added a sentence may leave this set, but one once trained on never joins it."""
    held_back, words = set(), 0
    for each in sorted(sentences, key=lambda each: each.split_key):
        if each.split_key % HELD_BACK_ONE_IN == 0 and words < most_words:
            held_back.add(each.split_key)
            words += analysed_words(each.examples)
    return held_back

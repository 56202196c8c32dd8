"""Taking in the meanings that a file gives its words. Those of the dictionary are nobody's own."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import CONJUGATION, HEADWORD
from nuhara.corpus.dictionary.glosses import gloss_of
from nuhara.corpus.document import Word
from nuhara.corpus.formats.labels import best_label
from nuhara.corpus.records import StoredWord, WordGloss, one_line
from nuhara.corpus.reimport.annotation_history import AnnotationHistory
from nuhara.corpus.reimport.reconcile import ImportContext
from nuhara.corpus.reimport.report import Outcome
from nuhara.corpus.store.gloss_writer import put_glosses
from nuhara.corpus.store.journal import Gesture
from nuhara.corpus.store.loading import load_words
from nuhara.morph.analysis import Analysis


class GlossImporter:
    """For one gesture, once it has stored the words' analyses."""

    def __init__(self, gesture: Gesture) -> None:
        self._gesture = gesture
        self._known: dict[tuple[Analysis, str], tuple[str, str]] = {}

    def put(self, glossed: Sequence[tuple[int, Word]], terms: ImportContext) -> None:
        given = {
            word_id: (word, text)
            for word_id, word in glossed
            if (text := one_line(word.gloss))
            if not any(
                text in self._meanings(each.analysis, each.entry, word) for each in word.labels
            )
        }
        stored = load_words(self._gesture.db, given)
        history = AnnotationHistory(self._gesture.db, list(stored))
        made = []
        for word_id, there in stored.items():
            word, text = given[word_id]
            # Whoever corrects a row's analysis may leave the old one's meaning standing.
            if any(text in self._meanings(*each, word) for each in _readings(there, history)):
                continue
            if any(gloss.text == text for _, gloss in there.glosses):
                continue
            if (word_id, text) in history.withdrawn:
                terms.outcomes.add(Outcome.KEPT, word)
            else:
                made.append((word_id, terms.author_of(word), self._own(word, text)))
        put_glosses(self._gesture, made)

    @cached_property
    def _dictionary(self) -> Dictionary:
        return Dictionary.load(self._gesture.db)

    def _meanings(self, analysis: Analysis, key: str, word: Word) -> tuple[str, ...]:
        """As an export prints it, and as the lens shows it."""
        if (analysis, key) not in self._known:
            printed = gloss_of(self._dictionary, analysis, key).meaning
            shown = self._dictionary.meaning(analysis, key)
            self._known[analysis, key] = one_line(printed), one_line(shown)
        printed, shown = self._known[analysis, key]
        if printed == shown:
            return (printed,)
        return (
            printed,
            shown,
            one_line(gloss_of(self._dictionary, analysis, key, word.form).meaning),
        )

    def _own(self, word: Word, text: str) -> WordGloss:
        label = best_label(word)
        entry = self._dictionary.entry_for(label.analysis, label.entry) if label else None
        if label is None or entry is None:
            return WordGloss(text, typed=True)
        analysis = label.analysis
        return WordGloss(text, analysis[HEADWORD], entry.key, analysis[CONJUGATION], typed=True)


def _readings(word: StoredWord, history: AnnotationHistory) -> Iterator[tuple[Analysis, str]]:
    """Each analysis that an export may have given the word, with its entry."""
    if word.suggestion:
        yield word.suggestion.analysis, ""
    for version in history.versions.get(word.id, ()):
        yield version.content.analysis, version.content.entry

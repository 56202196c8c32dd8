"""Fills the reference pane once the cursor rests, so that no key waits for it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from nuhara.app.jobs.latest import LatestRequests
from nuhara.corpus.editor import Editor
from nuhara.corpus.records import StoredWord
from nuhara.corpus.store.earlier_analyses import earlier_analyses
from nuhara.corpus.store.errors import ServerUnavailableError
from nuhara.corpus.worksheet import Worksheet
from nuhara.morph.analysis import Analysis
from nuhara.morph.letter_marks import unpointed
from nuhara.morph.vowels import Tradition, load_vocaliser, transliterate
from nuhara.ui.annotate.paradigm_tables import paradigm_tables
from nuhara.ui.annotate.pointed_words import pointed_headword
from nuhara.ui.annotate.reference_pane import EarlierAnalysis, Reference, ReferencePane
from nuhara.ui.annotate.vowel_display import tradition, transliteration

_REST_MILLISECONDS = 90
_MOST_EARLIER = 5
_NEAR = 200
"""How many words on either side count as the sentence, which may be a whole book."""


class _Found(NamedTuple):
    earlier: Sequence[tuple[str, Analysis, str, int]]
    """The pointed word, its analysis and entry, and how often."""
    paradigm: Sequence[tuple[str, Analysis]]


class ReferenceLoader(QObject):
    def __init__(self, pane: ReferencePane, parent: QObject) -> None:
        super().__init__(parent)
        self._pane = pane
        self._sheet: Worksheet | None = None
        self._requests = LatestRequests(self)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._rest.timeout.connect(self._load)

    def follow(self, sheet: Worksheet) -> None:
        """Call it whenever the current word, or its analysis, may have changed."""
        self._requests.cancel()
        if sheet.options.reference and sheet.form.is_syriac:
            self._sheet = sheet
            self._rest.start()

    def stop(self) -> None:
        self._rest.stop()
        self._requests.cancel()

    def _load(self) -> None:
        if (sheet := self._sheet) and self._pane.isVisible():
            draft = sheet.current
            near = sheet.drafts.words.ids[max(sheet.index - _NEAR, 0) : sheet.index + _NEAR]
            find = partial(_find, sheet.editor, draft.word, near, draft.values, tradition())
            self._requests.in_thread(find, partial(self._show, sheet))

    def _show(self, sheet: Worksheet, found: _Found) -> None:
        scheme, present = sheet.form.scheme, sheet.current.values
        entry = sheet.entry_of(present, sheet.current.entry)
        earlier = []

        def as_listed(pointed: str, analysis: Analysis, key: str) -> str:
            listed, word = sheet.homograph(analysis, key), unpointed(pointed)
            return load_vocaliser().as_listed(word, pointed, analysis, tradition(), listed)

        for word, analysis, key, times in found.earlier:
            its = sheet.entry_of(analysis, key)
            tags = scheme.describe_tags(analysis, short=True)
            is_present = analysis == present and its == entry
            gloss = its.gloss if its else ""
            earlier.append(
                EarlierAnalysis(as_listed(word, analysis, key), tags, gloss, times, is_present)
            )
        chosen = entry.id if entry else ""
        forms = [(as_listed(word, each, chosen), each) for word, each in found.paradigm]
        conjugation = present["conjugation"]
        headword = pointed_headword(present, entry)
        reference = Reference(
            headword=headword,
            transliteration=transliterate(headword) if transliteration().is_shown else "",
            meanings=entry.glosses if entry else "",
            source=entry.source if entry else "",
            links=entry.links if entry else (),
            earlier=earlier,
            paradigm_title=f"Paradigm{conjugation and f' of the {conjugation}'}, made by rule",
            paradigm=paradigm_tables(scheme, forms, present),
        )
        self._pane.show_reference(reference)


def _find(
    editor: Editor, word: StoredWord, near: Sequence[int], present: Analysis, signs: Tradition
) -> _Found:
    """On a thread."""
    vocaliser = load_vocaliser()
    counts: Counter[tuple[Analysis, str]] = Counter()
    with suppress(ServerUnavailableError), editor.store.read() as db:
        counts = earlier_analyses(db, editor.author, word, near)
    earlier = [
        (vocaliser.vocalise(unpointed(word.form), analysis, signs), analysis, key, times)
        for (analysis, key), times in counts.most_common(_MOST_EARLIER)
    ]
    return _Found(earlier, vocaliser.paradigm(present, signs) if present["headword"] else ())

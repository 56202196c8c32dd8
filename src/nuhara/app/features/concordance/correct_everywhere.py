"""Correct everywhere: the preview, its ticks, and the one gesture that follows."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import QObject
from sqlalchemy import Connection

from nuhara.app.features.concordance.index_service import IndexService, read_rows
from nuhara.app.jobs.worker import report_progress
from nuhara.app.shell.shell import ROWS_AT_ONCE, Shell
from nuhara.corpus.analysis_text import isolated, segmentation, shown
from nuhara.corpus.dictionary.entry_edits import plain
from nuhara.corpus.editing.correct_everywhere import (
    Correction,
    correct_words,
    preview,
    source_word_at,
)
from nuhara.corpus.records import Changed, spelling_of
from nuhara.corpus.search.analysis_table import ENTRY
from nuhara.corpus.search.hits import Hits
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.query import FORM, Condition, Search, Term
from nuhara.corpus.search.selection import Selection
from nuhara.corpus.search.string_table import Mask, Numbers
from nuhara.corpus.worksheet.form import Form
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.scheme import SEGMENTATION, Scheme
from nuhara.morph.script import Marks
from nuhara.ui.concordance.correct_dialog import CorrectDialog, ValueDialog
from nuhara.ui.widgets.controls import counted


def correct_like(shell: Shell, word_id: int) -> None:
    """Offer to repeat what the author has changed at that word."""
    scheme = shell.store.scheme
    with shell.store.read() as db:
        model = source_word_at(db, scheme, shell.author, word_id)
    written = model.word.form
    scopes = {
        f"words spelt {isolated(spelling_of(written))}": _search(FORM, spelling_of(written)),
        f"words written {isolated(written)}, with the same marks": _search(FORM, written, "all"),
    }
    name = Form(scheme).headword or ""
    if headword := model.mistaken.get(name, model.values.get(name)):
        scopes[f"words with the {name} {isolated(headword)}"] = _search(name, headword)
    _CorrectionController(shell, model.values, model.mistaken, scopes)


def correct_matches(shell: Shell, lines: Selection, length: int) -> None:
    """Ask for a field and a value, and offer to set it at each match of so many words."""
    which = "The first word of each match" if length > 1 else "Each match"
    words = f"{which} gets this value. First you see a list, where you can leave some out."
    dialog = ValueDialog(shell.window, shell.store.scheme, words)

    def go_on() -> None:
        name, value = dialog.value()
        value = value if shell.store.scheme[name].values else plain(value)
        _CorrectionController(shell, {name: value}, None, {"the matches": lines})

    dialog.accepted.connect(go_on)
    dialog.open()


def _search(name: str, value: str, marks: Marks = "none") -> Selection:
    return Selection(Search((Term((Condition(name, (value,)),)),), marks))


def _parts(
    scheme: Scheme, values: Constraints, mistaken: Constraints, is_all: bool
) -> dict[str, str]:
    """What can be ticked, in words: each field that has a value or has lost one."""
    parts = {}
    if any(name in values for name in scheme.segments):
        parts[SEGMENTATION] = f"Segments: {segmentation(scheme, Analysis.of(values))}"
    for each in scheme.fields:
        name = each.name
        if (
            each.kind != "segment"
            and name in values
            and (values[name] or name in mistaken or is_all)
        ):
            old = f"{shown(mistaken[name])} → " if name in mistaken else ""
            parts[name] = f"{each.label}: {old}{shown(values[name])}"
    if values.get(ENTRY):
        parts[ENTRY] = "Dictionary entry"
    return parts


class _CorrectionController(QObject):
    def __init__(
        self,
        shell: Shell,
        values: Constraints,
        mistaken: Constraints | None,
        scopes: Mapping[str, Selection],
    ) -> None:
        """With `mistaken` None, the value was asked for outright and no earlier one is known."""
        scheme = shell.store.scheme
        parts = _parts(scheme, values, mistaken or {}, mistaken is None)
        changed = {SEGMENTATION if name in scheme.segments else name for name in mistaken or ()}
        self._dialog = dialog = CorrectDialog(
            shell.window, scheme, parts, changed or parts, list(scopes)
        )
        super().__init__(dialog)
        self._shell, self._values, self._mistaken = shell, values, mistaken
        self._scopes = list(scopes.values())
        self._hits: Hits | None = None
        self._rows: Numbers = np.zeros(0, np.int64)
        self._ticked: Mask = np.zeros(0, bool)
        dialog.confirms.setChecked(mistaken == {})
        dialog.lines.annotator = shell.author
        dialog.lines.offer_ticks(lambda line: bool(self._ticked[line]))
        dialog.lines.tick_turned.connect(self._turn)
        dialog.all_ticked.connect(self._tick_all)
        dialog.changed.connect(self._ask)
        dialog.accepted.connect(self._apply)
        shell.project_closing.connect(dialog.reject)
        dialog.open()
        self._ask()

    def _correction(self) -> Correction:
        dialog, form = self._dialog, Form(self._shell.store.scheme)
        ticked = dialog.ticked_parts()
        names = [name for part in ticked for name in form.names_in(part)]
        if len(ticked) == len(dialog.parts):
            # The whole analysis, which also says which fields have no value.
            names += [name for name in self._values if name != ENTRY]
        mistaken = self._mistaken
        return Correction(
            {name: self._values[name] for name in names},
            None
            if mistaken is None
            else {name: mistaken[name] for name in names if name in mistaken},
            dialog.confirms.isChecked(),
        )

    def _ask(self) -> None:
        lines, author = self._scopes[self._dialog.scope.currentIndex()], self._shell.author
        correction, scheme = self._correction(), self._shell.store.scheme

        def work(db: Connection, index: Index) -> tuple[Hits, Mask]:
            return preview(db, lines.hits(db, index), correction, author, scheme)

        self._hits = None
        self._dialog.show_count(0, 0)
        IndexService.of(self._shell).ask(self, work, self._show, self._dialog.reject)

    def _show(self, found: tuple[Hits, Mask]) -> None:
        hits, likely = found
        self._hits = hits
        # The ticked words come first, since those are the ones to check.
        self._rows = np.append(np.flatnonzero(likely), np.flatnonzero(hits.mask & ~likely))
        self._ticked = likely[self._rows]
        self._dialog.lines.set_placeholder("No other word there would change.")
        self._dialog.lines.show_lines(
            hits.total, partial(read_rows, self._shell.store, hits, self._rows)
        )
        self._count()

    def _turn(self, line: int) -> None:
        self._ticked[line] ^= True
        self._count()

    def _tick_all(self, ticked: bool) -> None:
        self._ticked[:] = ticked
        self._count()

    def _count(self) -> None:
        if self._hits:
            self._dialog.show_count(int(np.count_nonzero(self._ticked)), len(self._ticked))

    def _apply(self) -> None:
        if self._hits is None:
            return
        shell, correction = self._shell, self._correction()
        word_ids = self._hits.index.places.ids_at(self._rows[self._ticked]).tolist()
        if len(word_ids) <= ROWS_AT_ONCE:
            _report(shell, correct_words(shell.editor, word_ids, correction))
        else:
            job = shell.project.editor_job(correct_words, word_ids, correction, report_progress)
            shell.change("Correcting", job, done=partial(_report, shell))


def _report(shell: Shell, changed: Changed) -> None:
    shell.status(f"{counted(len(changed.words), 'word')} corrected. Edit > Undo reverses this.")

"""The reading view, which shows the text that is being annotated."""

from dataclasses import replace

from nuhara.app.features.annotate.hooks import hooks_of
from nuhara.app.features.annotate.running_text import RunningText
from nuhara.app.features.annotate.text_flow import shown_analysis, translation_field
from nuhara.app.shell.shell import Shell
from nuhara.corpus.analysis_text import headword, isolated
from nuhara.corpus.citation import capitalised
from nuhara.corpus.records import SEDRA, Changed, StoredWord
from nuhara.corpus.store.precedence import held_by, own_gloss
from nuhara.corpus.store.tables.translations import translations
from nuhara.corpus.worksheet import navigation
from nuhara.corpus.worksheet.form import Form
from nuhara.corpus.worksheet.meanings import Meanings
from nuhara.ui.annotate.pointed_words import pointed_headword
from nuhara.ui.annotate.reading_page import ReadingPage, WordSummary
from nuhara.ui.annotate.vowel_display import suggested_vowels, tradition_choice
from nuhara.ui.theme.fonts import fonts


class ReadingView(ReadingPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(right_to_left=shell.store.scheme.right_to_left)
        self._shell, self._editor = shell, shell.editor
        self._meanings = Meanings(hooks_of(shell).entries)
        self._text: RunningText | None = None
        self._is_stale = False
        self._title, self._marked = "", (0, 0)
        self._word: StoredWord | None = None
        self._pointed: tuple[int, int] | None = None
        self.field = translation_field(self.pane, shell.editor)
        self.field.closed.connect(self.setFocus)
        self.field.ended.connect(self._catch_up)
        self.pane.word_clicked.connect(self._mark)
        self.pane.view_moved.connect(self._follow_view)
        self.pointed.connect(self._point)
        self.stepped.connect(self._step)
        self.left.connect(self.annotate)
        shell.data_changed.connect(self._follow_data)
        shell.project_closing.connect(self.field.finish)
        for setting in (suggested_vowels(), tradition_choice(), fonts()):
            setting.changed.connect(self._read_again)

    def open(self, word_id: int | None, old: StoredWord | None = None) -> None:
        """At that word, or if it is gone, near where `old` stood."""
        self._is_stale = False
        self.field.finish()
        with self._editor.store.read() as db:
            if (found := navigation.nearest(db, [word_id], old)) is None:
                self._shell.show_view("annotate")
                return
            self._title = navigation.title_of(db, found[0].text_id)
        self._text = text = RunningText(self._editor, found[0], self._meanings)
        self._marked = text.current, text.flow(text.current).run.ids.index(found[1])
        self.pane.show_passages(text.passages, *self._marked)

    def annotate(self) -> None:
        self.field.finish()
        if word := self._word_at(self._place()):
            self._shell.go_to_word(word.id)

    def translate(self) -> None:
        self._point(None)
        self.field.begin(*self._place())

    def _place(self) -> tuple[int, int]:
        """The marked word, unless the reader has moved away from it."""
        is_in_view = self.pane.word_rect(*self._marked) is not None
        return self._marked if is_in_view else self.pane.first_in_view() or self._marked

    def _word_at(self, place: tuple[int, int]) -> StoredWord | None:
        return self._text.flow(place[0]).run.words[place[1]] if self._text else None

    def _mark(self, passage: int, word: int) -> None:
        self._marked = passage, word
        self.pane.mark_word(passage, word)
        self._point(self._marked)
        self.setFocus()

    def _step(self, step: int) -> None:
        (passage, word), passages = self._place(), self.pane.passages
        if 0 <= word + step < len(passages[passage].cells):
            self._mark(passage, word + step)
        elif 0 <= passage + step < len(passages):
            self._mark(passage + step, 0 if step > 0 else len(passages[passage + step].cells) - 1)

    def _follow_view(self) -> None:
        self._point(None)
        passage, word = self._place()
        if self._text and self.pane.passages[passage].cells:
            shape, at = self._text.flow(passage).run.locate(word)
            self._word = shape.words[at]
            parts = filter(None, [capitalised(shape.place(at)), self._title])
            self.status.setText("  ·  ".join(map(isolated, parts)))

    def _point(self, place: tuple[int, int] | None) -> None:
        if place == self._pointed:
            return
        self._pointed = place
        rect = self.pane.word_rect(*place) if place else None
        if place and rect and self._text and self.field.isHidden():
            room = self.pane.viewport().rect().toRectF()
            self.card.show_beside(self._summary(self._text, *place), rect, room)
        else:
            self.card.hide()

    def _summary(self, text: RunningText, passage: int, at: int) -> WordSummary:
        flow, scheme, author = text.flow(passage), self._editor.store.scheme, self._editor.author
        word = flow.run.words[at]
        if (analysis := shown_analysis(word, author)) is None:
            return WordSummary(flow.cell(at), standing="Not analysed yet")
        held = held_by(word, author)
        entry = self._meanings.entry_of(analysis, held.entry if held else "")
        is_syriac = Form.of(scheme).is_syriac
        standing = "Suggested, and not checked yet"
        if held and held.status.is_decided:
            standing = "SEDRA’s analysis" if held.author == SEDRA else "Accepted"
            standing = "To check again, since the word was edited" if held.review else standing
        return WordSummary(
            replace(flow.cell(at, is_pointed=True), opening="", after=" "),
            own_gloss(word) or (entry.gloss if entry else ""),
            pointed_headword(analysis, entry) if is_syriac else headword(scheme, analysis),
            scheme.describe_tags(analysis),
            standing,
        )

    def _catch_up(self) -> None:
        """Read the text again once typing has ended, and leave it where it stands on the screen."""
        if self._is_stale and self._word and self.isVisible() and not self.field.is_open():
            before = self.pane.word_rect(*self._place())
            self.open(self._word.id, self._word)
            if before and (after := self.pane.word_rect(*self._marked)):
                self.pane.scroll_by(after.top() - before.top())

    def _follow_data(self, changed: Changed | None) -> None:
        if not (self.isVisible() and self._text):
            return
        if changed is None or changed.reshaped:
            self._is_stale = True
            self._catch_up()
            return
        with self._editor.store.read() as db:
            self._text.text.reload(db)
        if changed.tables - {translations.name}:
            self._text.flow.cache_clear()
        self.pane.refresh()

    def _read_again(self) -> None:
        if self.isVisible() and self._text:
            self._text.flow.cache_clear()
            self.pane.refresh()

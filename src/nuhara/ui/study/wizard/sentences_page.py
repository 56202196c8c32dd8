"""The wizard's first page: the gold sentences and the training corpus."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from nuhara.study.design.design import (
    MOST_PRACTICE,
    MOST_SEED,
    MOST_SENTENCES,
    MOST_WORDS,
    Design,
    Selection,
)
from nuhara.study.preparation.sentence_selection import Phase, StudySentence
from nuhara.ui.study.wizard.pickers import Choice, FilePicker, counter, line, side_by_side
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.table import Column, TableView, Width

SOURCES = "Analysed texts (*.tsv *.csv *.xlsx *.nuhara *.conllu *.xml);;All files (*)"
_SELECTIONS = {
    Selection.FIRST: "The first sentences, in order",
    Selection.RANDOM: "Sentences drawn at random",
    Selection.CLAUSES: "Clauses drawn at random",
}
_PHASES = {Phase.PRACTICE: "Practice", Phase.MAIN: "Main", Phase.EXTRA: "Further"}


class SentencesPage(QWidget):
    title = "Sentences"
    words = "Everyone gets the same sentences in the same order. No model is trained on them."
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.name = line("Title")
        self.gold = FilePicker("Gold Sentences", SOURCES, "A word table or a project")
        self.training = FilePicker(
            "Training Corpus", SOURCES, "Word tables or projects, for the levels", several=True
        )
        self.selection = Choice("Selection", _SELECTIONS)
        self.seed = counter("Seed", 0, MOST_SEED)
        self.counts = {
            "practice": counter("Practice sentences", 0, MOST_PRACTICE),
            "main": counter("Main sentences", 1, MOST_SENTENCES),
            "extra": counter("Further sentences", 0, MOST_SENTENCES),
            "longest": counter("Most words in a sentence", 0, MOST_WORDS),
            "context_words": counter("Words of context", 0, MOST_WORDS),
        }
        self.summary = label(role="muted", wrap=True)
        columns = [Column("Part", Width.FIT), Column("Label", Width.FIT), Column("Words")]
        self.preview = TableView("The study's sentences", columns)
        practice, main, extra, longest, context = self.counts.values()
        self.form = form = QFormLayout(self)
        form.addRow("Title", self.name)
        form.addRow("Gold sentences", self.gold)
        form.addRow("Take", side_by_side(self.selection, "with seed", self.seed, stretch=True))
        counts = (practice, "for practice,", main, "main,", extra, "further")
        form.addRow("How many", side_by_side(*counts, stretch=True))
        longest.setSpecialValueText("any")
        sizes = (longest, "at most in a sentence, and", context, "of context on either side")
        form.addRow("Words", side_by_side(*sizes, stretch=True))
        form.addRow("Training corpus", self.training)
        form.addRow(self.summary)
        form.addRow(self.preview)
        self.gold.changed.connect(self.changed)
        self.selection.currentIndexChanged.connect(self.changed)
        for box in (self.seed, *self.counts.values()):
            box.valueChanged.connect(self.changed)

    def show_design(self, design: Design) -> None:
        self.name.setText(design.title)
        self.selection.set_value(design.selection)
        self.seed.setValue(design.seed)
        for name, box in self.counts.items():
            box.setValue(getattr(design, name))
        self.training.set_paths(design.training)
        self.gold.set_paths([design.gold])

    def apply(self, design: Design) -> Design:
        practice, main, extra, longest, context = (box.value() for box in self.counts.values())
        return replace(
            design,
            title=self.name.text().strip() or Design().title,
            gold=self.gold.path,
            training=self.training.paths,
            selection=self.selection.value,
            seed=self.seed.value(),
            practice=practice,
            main=main,
            extra=extra,
            longest=longest,
            context_words=context,
        )

    def show_sentences(self, items: Sequence[StudySentence], notices: Sequence[str]) -> None:
        sizes = [len(item.words) for item in items if item.phase is Phase.MAIN]
        mean = sum(sizes) / max(len(sizes), 1)
        found = [f"{len(sizes)} main sentences, of {mean:.1f} words on average."] * bool(sizes)
        self.summary.setText(" ".join([*found, *notices]))
        rows = [[_PHASES[item.phase], item.label, " ".join(item.forms)] for item in items]
        self.preview.show_rows(rows)

"""Which model is in use, and how it is retrained."""

from datetime import datetime

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QMenu, QPushButton, QVBoxLayout

from nuhara.corpus.store.models import ModelInfo
from nuhara.learning.retraining_settings import RetrainingSettings
from nuhara.morph.scheme import Scheme
from nuhara.morph.scheme_file import is_syriac
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import button, counted, label, plain_tip

_SHIPPED = (
    "The shipped model is in use",
    "Trained on the New Testament as SEDRA analyses it, the ETCBC's Syriac corpus and the Digital "
    "Syriac Corpus. Retrain it to teach it your texts' words and your own conventions.",
)
_UNTRAINED = "No model has been trained yet"
_RECALLED = "Until you train one, Nuhara suggests the analysis that you chose for the word before."
_UNAIDED = "Until you train one on your work, there are no suggestions."
_COLLEAGUES = (
    "The suggestions may then show a colleague's decisions. Leave this off while you "
    "annotate the same texts independently."
)


class ModelCard(QFrame):
    retrain_asked = Signal()
    shipped_asked = Signal()
    open_asked = Signal()
    save_asked = Signal()
    settings_chosen = Signal(object)

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        styled(self, "card")
        self._unit = scheme.unit
        untrained = _UNTRAINED, _RECALLED if scheme.target == "word" else _UNAIDED
        self._without_model = _SHIPPED if is_syriac(scheme) else untrained
        self.heading = label(role="heading")
        self.details = label(role="muted", wrap=True)
        self.result = label(role="notice", wrap=True)
        self.retrain = button("Retrain", self.retrain_asked.emit, "primary")
        self.automatic = QCheckBox("Retrain as the work grows")
        self.colleagues = QCheckBox("Learn from colleagues' work too")
        self.colleagues.setToolTip(plain_tip(_COLLEAGUES))
        more = QPushButton("Model")
        menu = QMenu(more)
        menu.addAction("Save to a File…", self.save_asked.emit)
        menu.addAction("Use a Model from a File…", self.open_asked.emit)
        self._shipped = menu.addAction("Discard This Project's Model…", self.shipped_asked.emit)
        more.setMenu(menu)

        top = QHBoxLayout()
        top.addWidget(self.heading, 1)
        top.addWidget(more)
        top.addWidget(self.retrain)
        choices = QHBoxLayout()
        choices.setSpacing(24)
        for box in (self.automatic, self.colleagues):
            box.clicked.connect(self._choose)
            choices.addWidget(box)
        choices.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 12, 16, 14)
        column.addLayout(top)
        column.addWidget(self.details)
        column.addWidget(self.result)
        column.addLayout(choices)

    def show_settings(self, settings: RetrainingSettings) -> None:
        self.automatic.setChecked(settings.automatic)
        self.colleagues.setChecked(settings.colleagues)

    def show_model(self, info: ModelInfo | None, last_result: str, is_busy: bool) -> None:
        heading, details = _describe(info, self._unit) if info else self._without_model
        self.heading.setText(heading)
        self.details.setText(details)
        self.result.setText(last_result)
        self.result.setVisible(bool(last_result))
        self.retrain.setText("Retraining…" if is_busy else "Retrain")
        self.retrain.setEnabled(not is_busy)
        self._shipped.setEnabled(info is not None and not is_busy)

    def _choose(self) -> None:
        chosen = RetrainingSettings(self.automatic.isChecked(), self.colleagues.isChecked())
        self.settings_chosen.emit(chosen)


def _describe(info: ModelInfo, unit: str) -> tuple[str, str]:
    when = f"{datetime.fromtimestamp(info.made_at / 1e9):%Y-%m-%d at %H:%M}"
    if info.file_name:
        return (
            "A model from a file is in use",
            f"Model {info.name}, from {info.file_name} on {when}.",
        )
    return (
        "This project's own model is in use",
        f"Model {info.name}, trained on {counted(info.words, unit)} of your work on {when}.",
    )

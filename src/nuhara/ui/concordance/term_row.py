"""One word of a search: fields to type in, and a menu of everything else it can be asked to be."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMenu, QPushButton, QSizePolicy, QWidget

from nuhara.corpus.document import GLOSS, has_glosses
from nuhara.corpus.search.query import (
    ANNOTATOR,
    FLAG,
    FORM,
    STATUS,
    TRANSLATION,
    Condition,
    Term,
    condition,
    is_searchable,
)
from nuhara.morph.scheme import Scheme
from nuhara.ui.keyboard import SyriacLineEdit
from nuhara.ui.widgets.controls import plain_tip

_STATUSES = {
    "suggested": "suggested",
    "decided": "decided",
    "accepted": "accepted",
    "corrected": "corrected",
    "draft": "draft",
    "review": "to review",
    "second": "with a second analysis",
    "none": "not analysed",
}
_FLAGS = {
    "doubt": "doubted",
    "foreign": "foreign",
    "illegible": "illegible",
    "restored": "restored by the editor",
    "apparatus": "with a variant or an editor’s note",
    "name": "in a name",
    "quotation": "in a quotation",
    "idiom": "in an idiom",
    "note": "with a note",
}
_CONFIDENCES = {
    **{f"below {share:.0%}": Term(below=share) for share in (0.3, 0.5, 0.7, 0.9)},
    **{f"at least {share:.0%}": Term(at_least=share) for share in (0.9, 0.99)},
}
_ANY = "Any tags or status"


def text_field(scheme: Scheme, name: str, points: float = 14) -> QLineEdit:
    """A field for the language that the scheme is for."""
    field = SyriacLineEdit(points=points) if scheme.right_to_left else QLineEdit()
    field.setAccessibleName(name)
    return field


class _Choices(QMenu):
    """Values to tick, any of which will do."""

    def __init__(self, title: str, parent: QMenu) -> None:
        super().__init__(title.replace("&", "&&"), parent)
        self.values: dict[str, QAction] = {}
        self._end = self.addSeparator()
        self.inverse = self.addAction("Anything but these")
        self.inverse.setCheckable(True)
        parent.addMenu(self)

    def offer(self, values: Iterable[tuple[str, str]]) -> None:
        for value, text in values:
            if value not in self.values:
                self.values[value] = QAction(text.replace("&", "&&"), self, checkable=True)
                self.values[value].setData(text)
                self.insertAction(self._end, self.values[value])

    def ticked(self) -> tuple[str, ...]:
        return tuple(value for value, action in self.values.items() if action.isChecked())

    def summary(self) -> str:
        texts = [self.values[value].data() for value in self.ticked()]
        return "not " + " nor ".join(texts) if self.inverse.isChecked() else " or ".join(texts)


class TermRow(QWidget):
    changed = Signal()
    submitted = Signal()

    def __init__(self, scheme: Scheme) -> None:
        super().__init__()
        self._scheme = scheme
        self.line = QHBoxLayout(self)
        self.line.setContentsMargins(0, 0, 0, 0)
        self.fields: dict[str, QLineEdit] = {}
        self.choices: dict[str, _Choices] = {}
        self._add_field(FORM, "Word or phrase", 3)
        for each in scheme.fields:
            if each.kind != "choice":
                self._add_field(each.name, each.label, 2).setVisible(each.kind == "text")
        if has_glosses(scheme):
            self._add_field(GLOSS, "Meaning", 2, QLineEdit()).hide()
        if TRANSLATION not in scheme:
            self._add_field(TRANSLATION, "In the translation", 2, QLineEdit()).hide()
        self.button = QPushButton(_ANY)
        self.button.setAutoDefault(False)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.menu = QMenu(self.button)
        self.button.setMenu(self.menu)
        self.line.addWidget(self.button, 3)
        self._confidence = QActionGroup(self)
        self._fill_menu()
        self.menu.triggered.connect(self._note_change)

    def set_annotators(self, names: Sequence[str]) -> None:
        self.choices[ANNOTATOR].offer((name, name) for name in names)

    def terms(self) -> list[Term]:
        """A phrase is several terms, of which the first takes the other conditions."""
        typed = {name: field.text().strip() for name, field in self.fields.items()}
        forms = [
            condition(FORM, word.split("|"), self._scheme)
            for word in typed.pop(FORM).split()
            if is_searchable(word)
        ]
        conditions = forms[:1]
        conditions += [
            condition(n, text.split("|"), self._scheme) for n, text in typed.items() if text
        ]
        conditions += [
            Condition(name, menu.ticked(), menu.inverse.isChecked())
            for name, menu in self.choices.items()
            if menu.ticked()
        ]
        chosen = self._confidence.checkedAction()
        limits = _CONFIDENCES[chosen.text()] if chosen else Term()
        first = Term(tuple(conditions), limits.below, limits.at_least)
        return [first, *(Term((form,)) for form in forms[1:])]

    def clear_menu(self) -> None:
        for action in self.menu.findChildren(QAction):
            action.setChecked(False)
        self._note_change()

    def _add_field(
        self, name: str, label: str, stretch: int, field: QLineEdit | None = None
    ) -> QLineEdit:
        field = self.fields[name] = field or text_field(self._scheme, label)
        field.setAccessibleName(label)
        field.setPlaceholderText(label)
        field.setToolTip(f"{label}. * stands for any letters, ? for one, and | means “or”.")
        field.textChanged.connect(self.changed)
        field.returnPressed.connect(self.submitted)
        self.line.addWidget(field, stretch)
        return field

    def _fill_menu(self) -> None:
        offered = [each for each in self._scheme.fields if each.kind != "text"]
        for step in self._scheme.steps:
            fields = [each for each in offered if each.step == step]
            menu = self.menu.addMenu(step.replace("&", "&&")) if len(fields) > 1 else self.menu
            for each in fields:
                if each.kind == "segment":
                    menu.addAction(f"{each.label}…", partial(self._reveal, each.name))
                else:
                    none = ("", f"no {each.label.lower()}")
                    values = [*((value, value) for value in each.values), none]
                    self._add_choices(each.name, each.label, values, menu)
        self.menu.addSeparator()
        if GLOSS in self.fields:
            self.menu.addAction("Meaning…", partial(self._reveal, GLOSS))
        self.menu.addAction("Translation…", partial(self._reveal, TRANSLATION))
        self._add_choices(STATUS, "Status", _STATUSES.items())
        self._add_choices(ANNOTATOR, "Annotator", ())
        self._confidence.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        limits = self.menu.addMenu("Confidence")
        for text in _CONFIDENCES:
            self._confidence.addAction(limits.addAction(text)).setCheckable(True)
        self._add_choices(FLAG, "Flags", _FLAGS.items())
        self.menu.addSeparator()
        self.menu.addAction("Clear These", self.clear_menu)

    def _add_choices(
        self, name: str, title: str, values: Iterable[tuple[str, str]], menu: QMenu | None = None
    ) -> None:
        self.choices[name] = _Choices(title, menu or self.menu)
        self.choices[name].offer(values)

    def _reveal(self, name: str) -> None:
        self.fields[name].show()
        self.fields[name].setFocus()

    def _note_change(self) -> None:
        parts = [menu.summary() for menu in self.choices.values() if menu.ticked()]
        if chosen := self._confidence.checkedAction():
            parts.append(f"confidence {chosen.text()}")
        self.button.setText(", ".join(parts).replace("&", "&&") or _ANY)
        self.button.setToolTip(plain_tip(", ".join(parts)))
        self.changed.emit()

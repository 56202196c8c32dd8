"""One word of a search: fields to type in, and a menu of the tags that it can be asked to have."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QCompleter, QHBoxLayout, QLineEdit, QMenu, QWidget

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
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme
from nuhara.ui.annotate.key_bindings import key_name
from nuhara.ui.concordance.tag_names import CONFIDENCES, TagNames
from nuhara.ui.keyboard import SyriacLineEdit
from nuhara.ui.theme.icons import icon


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
                self.insertAction(self._end, self.values[value])

    def ticked(self) -> tuple[str, ...]:
        return tuple(value for value, action in self.values.items() if action.isChecked())

    def show_ticks(self, wanted: Condition | None) -> None:
        self.inverse.setChecked(bool(wanted and wanted.negated))
        for value, action in self.values.items():
            action.setChecked(bool(wanted and value in wanted.values))


class _LastWordCompleter(QCompleter):
    def __init__(self, field: QLineEdit) -> None:
        super().__init__(field)
        self.names = QStringListModel(self)
        self.setModel(self.names)
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._before = ""

    def splitPath(self, path: str) -> list[str]:
        before, space, last = path.rpartition(" ")
        self._before = before + space
        # Nothing begins with a space, so nothing is offered between words.
        return [last or " "]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        return f"{self._before}{index.data()}"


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
        self._names = TagNames(scheme)
        self.tags = QLineEdit(placeholderText="Tags or status")
        self.tags.setAccessibleName("Tags or status")
        self.tags.setToolTip(
            "Type tags or their abbreviations, with “not” before any to leave out."
        )
        self.tags.setMinimumHeight(self.fields[FORM].sizeHint().height())
        self._completer = _LastWordCompleter(self.tags)
        self._completer.names.setStringList(self._names.all())
        self.tags.setCompleter(self._completer)
        self.tags.textChanged.connect(self._follow_text)
        self.tags.returnPressed.connect(self.submitted)
        self.line.addWidget(self.tags, 3)
        self.menu = QMenu(self)
        opener = self.tags.addAction(icon("down"), QLineEdit.ActionPosition.TrailingPosition)
        opener.setText(f"Choose tags and more ({key_name('Alt+Down')})")
        opener.setShortcut("Alt+Down")
        opener.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        opener.triggered.connect(self._open_menu)
        self._confidence = QActionGroup(self)
        self._fill_menu()
        self.menu.triggered.connect(self._follow_ticks)

    def set_annotators(self, names: Sequence[str]) -> None:
        if new := [name for name in names if name not in self.choices[ANNOTATOR].values]:
            self._names.add_annotators(new)
            self.choices[ANNOTATOR].offer((name, name) for name in new)
            self._completer.names.setStringList(self._names.all())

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
        tagged = self._names.read(self.tags.text())
        first = Term((*conditions, *tagged.conditions), tagged.below, tagged.at_least)
        return [first, *(Term((form,)) for form in forms[1:])]

    def clear_menu(self) -> None:
        self.tags.clear()
        self._follow_text()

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
                    self._add_choices(each.name, each.label, menu)
        self.menu.addSeparator()
        if GLOSS in self.fields:
            self.menu.addAction("Meaning…", partial(self._reveal, GLOSS))
        self.menu.addAction("Translation…", partial(self._reveal, TRANSLATION))
        self._add_choices(STATUS, "Status")
        self._add_choices(ANNOTATOR, "Annotator")
        self._confidence.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        limits = self.menu.addMenu("Confidence")
        for text in CONFIDENCES:
            self._confidence.addAction(limits.addAction(text)).setCheckable(True)
        self._add_choices(FLAG, "Flags")
        self.menu.addSeparator()
        self.menu.addAction("Clear These", self.clear_menu)

    def _add_choices(self, name: str, title: str, menu: QMenu | None = None) -> None:
        self.choices[name] = _Choices(title, menu or self.menu)
        self.choices[name].offer(self._names.values[name].items())

    def _reveal(self, name: str) -> None:
        self.fields[name].show()
        self.fields[name].setFocus()

    def _open_menu(self) -> None:
        self.menu.popup(self.tags.mapToGlobal(self.tags.rect().bottomLeft()))

    def _follow_ticks(self, action: QAction) -> None:
        if action.isCheckable():
            ticked = (
                Condition(name, menu.ticked(), menu.inverse.isChecked())
                for name, menu in self.choices.items()
                if menu.ticked()
            )
            chosen = self._confidence.checkedAction()
            # The ticks stay as they are, so that "Anything but these" can be ticked first.
            with QSignalBlocker(self.tags):
                self.tags.setText(self._names.write(ticked, chosen.text() if chosen else ""))
            self.changed.emit()

    def _follow_text(self) -> None:
        with suppress(NuharaError):  # The search says what is wrong.
            term = self._names.read(self.tags.text())
            for name, menu in self.choices.items():
                menu.show_ticks(next((c for c in term.conditions if c.name == name), None))
            for action in self._confidence.actions():
                action.setChecked(CONFIDENCES[action.text()] == Term((), term.below, term.at_least))
        self.changed.emit()

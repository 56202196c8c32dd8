"""Choosing who is to annotate some texts, or a range of one."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from nuhara.errors import NuharaError
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.dialogs import Dialog

_EXAMPLES = "For a part, type references such as 3:1, or sentences such as “sentence 40”."
_USUAL_OVERLAP = 10
_TYPING_PAUSE_MS = 300


class AssignDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        titles: Sequence[str],
        people: Sequence[str],
        given: Collection[str],
        blind: bool,
        describe: Callable[[str, str], str],
    ) -> None:
        """`describe` says what a typed first and last place take in, or raises an error."""
        which = "this text" if len(titles) == 1 else f"these {len(titles):,} texts"
        listed = "\n".join(titles[:3]) + "\n…" * (len(titles) > 3)
        super().__init__(parent, f"Who is to annotate {which}?", listed)
        self._known = {person.casefold(): person for person in people}
        self._describe = describe
        self.first, self.last = QLineEdit(), QLineEdit()
        self.extent = label("", "muted", wrap=True)
        if len(titles) == 1:
            self._add_range()
        self.body.addWidget(self.extent)
        self.people = QListWidget()
        self.people.setAccessibleName("People")
        self.people.setMinimumHeight(6 * self.fontMetrics().lineSpacing())
        for person in people:
            item = QListWidgetItem(person, self.people)
            item.setData(Qt.ItemDataRole.UserRole, person)
            item.setCheckState(
                Qt.CheckState.Checked if person in given else Qt.CheckState.Unchecked
            )
        self.body.addWidget(self.people)
        self.others = self.add_field("", "Other people")
        self.others.setPlaceholderText("Other people's names, with commas between them")
        self._add_division()
        self.blind = QCheckBox("&Blind: only the lead sees other people's work there")
        self.blind.setChecked(blind)
        self.body.addWidget(self.blind)
        self.offer("Assign")
        self._show_extent()

    def _add_range(self) -> None:
        pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        pause.timeout.connect(self._show_extent)
        row = QHBoxLayout()
        for field, name, hint in (
            (self.first, "&From", "the beginning"),
            (self.last, "&to", "the end"),
        ):
            caption = label(name)
            caption.setBuddy(field)
            field.setAccessibleName(name.replace("&", "").capitalize())
            field.setPlaceholderText(hint)
            field.textChanged.connect(lambda: pause.start())
            row.addWidget(caption)
            row.addWidget(field)
        self.body.addLayout(row)
        self.body.addWidget(label(_EXAMPLES, "muted", wrap=True))

    def _add_division(self) -> None:
        self.everyone = QRadioButton("&Everyone does all of it")
        self.everyone.setChecked(True)
        self.divided = QRadioButton("&Divide it equally, with")
        self.twice = QSpinBox(suffix="%", maximum=100, value=_USUAL_OVERLAP)
        self.twice.setAccessibleName("Share done twice")
        self.twice.setEnabled(False)
        self.divided.toggled.connect(self.twice.setEnabled)
        row = QHBoxLayout()
        for each in (self.divided, self.twice, label("done twice")):
            row.addWidget(each)
        row.addStretch()
        self.body.addWidget(self.everyone)
        self.body.addLayout(row)

    def _show_extent(self) -> bool:
        try:
            self._say(self._describe(self.first.text(), self.last.text()), "muted")
        except NuharaError as error:
            self._say(str(error), "error")
            return False
        return True

    def _say(self, text: str, role: str) -> None:
        styled(self.extent, role).setText(text)

    def accept(self) -> None:
        if not self._show_extent():
            self.first.setFocus()
        elif self.overlap and len(self.chosen()) == 1:
            self._say("To divide it, choose at least two people.", "error")
        else:
            super().accept()

    @property
    def overlap(self) -> float | None:
        """The share to be done twice, or None if everyone does all."""
        return self.twice.value() / 100 if self.divided.isChecked() else None

    def chosen(self) -> list[str]:
        items = (self.people.item(row) for row in range(self.people.count()))
        checked = (item for item in items if item.checkState() == Qt.CheckState.Checked)
        names = [item.data(Qt.ItemDataRole.UserRole) for item in checked]
        for name in filter(None, (" ".join(n.split()) for n in self.others.text().split(","))):
            names.append(self._known.get(name.casefold(), name))
        return list(dict.fromkeys(names))

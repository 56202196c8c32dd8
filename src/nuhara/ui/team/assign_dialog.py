"""Choosing who is to annotate some texts."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from nuhara.ui.widgets.dialogs import Dialog


class AssignDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        titles: Sequence[str],
        people: Sequence[str],
        given: Collection[str],
        blind: bool,
    ) -> None:
        which = "this text" if len(titles) == 1 else f"these {len(titles):,} texts"
        listed = "\n".join(titles[:3]) + "\n…" * (len(titles) > 3)
        super().__init__(parent, f"Who is to annotate {which}?", listed)
        self._known = {person.casefold(): person for person in people}
        self.people = QListWidget()
        self.people.setAccessibleName("People")
        for person in people:
            item = QListWidgetItem(person, self.people)
            item.setData(Qt.ItemDataRole.UserRole, person)
            item.setCheckState(
                Qt.CheckState.Checked if person in given else Qt.CheckState.Unchecked
            )
        self.body.addWidget(self.people)
        self.others = self.add_field("", "Other people")
        self.others.setPlaceholderText("Other people's names, with commas between them")
        self.blind = QCheckBox("&Blind: only the lead sees other people's work on this text")
        self.blind.setChecked(blind)
        self.body.addWidget(self.blind)
        self.offer("Assign")

    def chosen(self) -> set[str]:
        items = (self.people.item(row) for row in range(self.people.count()))
        checked = (item for item in items if item.checkState() == Qt.CheckState.Checked)
        ticked = {item.data(Qt.ItemDataRole.UserRole) for item in checked}
        typed = (" ".join(name.split()) for name in self.others.text().split(","))
        return ticked | {self._known.get(name.casefold(), name) for name in typed if name}

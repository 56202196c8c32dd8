"""The proctor's small dialogs. Each stays open until what was typed has been taken."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from nuhara.errors import NuharaError
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.dialogs import Dialog


class PromptDialog(Dialog):
    def __init__(self, parent: QWidget, heading: str, words: str, yes: str) -> None:
        super().__init__(parent, heading, words)
        self.take: Callable[[], object] = lambda: None
        """Raises `NuharaError` to refuse."""
        self.fault = label(role="error", wrap=True)
        self.offer(yes)

    def add_secret(self, name: str) -> QLineEdit:
        field = self.add_field("", name)
        field.setPlaceholderText(name)
        field.setEchoMode(QLineEdit.EchoMode.Password)
        return field

    def ask(self, take: Callable[[], object], then: Callable[[], object] = lambda: None) -> None:
        self.take = take
        self.body.addWidget(self.fault)
        self.accepted.connect(then)
        self.open()

    def accept(self) -> None:
        try:
            self.take()
        except NuharaError as error:
            self.fault.setText(str(error))
            if isinstance(field := self.focusWidget(), QLineEdit):
                field.selectAll()
        else:
            super().accept()


def ask_passphrase(
    parent: QWidget, words: str, is_right: Callable[[str], bool], then: Callable[[], object]
) -> None:
    prompt = PromptDialog(parent, "The proctor's passphrase", words, "Unlock")
    field = prompt.add_secret("Passphrase")

    def take() -> None:
        if not is_right(field.text()):
            raise NuharaError("That is not the passphrase. Try again.")

    prompt.ask(take, then)


def ask_new_passphrase(
    parent: QWidget, keep: Callable[[str], object], then: Callable[[], object] = lambda: None
) -> None:
    words = "You will need it to leave a participant's screen, and to open this study again."
    prompt = PromptDialog(parent, "Choose the proctor's passphrase", words, "Set Passphrase")
    first, second = prompt.add_secret("Passphrase"), prompt.add_secret("The same again")
    first.setFocus()

    def take() -> None:
        if first.text() != second.text():
            raise NuharaError("The two passphrases differ. Type them again.")
        keep(first.text())

    prompt.ask(take, then)


def ask_enrolment(parent: QWidget, proposal: str, enrol: Callable[[str, bool], object]) -> None:
    words = "Use a pseudonym. Keep the list of real names somewhere else."
    prompt = PromptDialog(parent, "Enrol a participant", words, "Enrol")
    pseudonym = prompt.add_field(proposal, "Pseudonym")
    pilot = QCheckBox("A pilot, left out of the balance and the results")
    prompt.body.addWidget(pilot)
    prompt.ask(lambda: enrol(pseudonym.text(), pilot.isChecked()))


def ask_dry_run(parent: QWidget, proposal: int, most: int, run: Callable[[int], object]) -> None:
    words = (
        "Simulated participants go through the study, so that you can try its exports and "
        "analysis. You must erase them before you enrol real participants. How many do you "
        "want?"
    )
    prompt = PromptDialog(parent, "Dry run", words, "Simulate")
    count = QSpinBox(minimum=1, maximum=most, value=proposal)
    count.setAccessibleName("Simulated participants")
    prompt.body.addWidget(count)
    prompt.ask(lambda: run(count.value()))

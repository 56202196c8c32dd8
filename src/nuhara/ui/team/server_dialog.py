"""Asking where a project's server is, and who is signing in."""

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget
from sqlalchemy import URL, make_url

from nuhara.corpus.store.server.address import ServerAddress
from nuhara.ui.widgets.dialogs import Dialog
from nuhara.ui.widgets.file_dialogs import ask_file

_USUAL_PORT = 5432
_SSL_MODES = {
    "": "Encrypted and verified, unless on this computer",
    "require": "Encrypted, but the server is not verified",
    "disable": "Not encrypted",
}
_CERTIFICATES = "Certificates (*.crt *.pem *.cer);;All files (*)"


class ServerDialog(Dialog):
    def __init__(
        self, parent: QWidget, heading: str, words: str, yes: str, known: str = ""
    ) -> None:
        super().__init__(parent, heading, words)
        self._known = make_url(known) if known else URL.create("postgresql")
        self.host = QLineEdit(self._known.host or "")
        self.port = QSpinBox(minimum=1, maximum=65535, value=self._known.port or _USUAL_PORT)
        self.database = QLineEdit(self._known.database or "")
        self.name = QLineEdit(self._known.username or "")
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.password.setPlaceholderText("Kept in your system's keyring")
        mode, root = (self._asked(name) for name in ("sslmode", "sslrootcert"))
        self.security = QComboBox()
        for each_mode, text in {**_SSL_MODES, mode: _SSL_MODES.get(mode, mode)}.items():
            self.security.addItem(text, each_mode)
        self.security.setCurrentIndex(self.security.findData(mode))
        self.root = QLineEdit(root, placeholderText="Only if the administrator gave you one")
        form = QFormLayout()
        for text, field in (
            ("Server", self.host),
            ("Port", self.port),
            ("Database", self.database),
            ("Your name there", self.name),
            ("Password", self.password),
            ("Connection", self.security),
            ("Root certificate", self.root),
        ):
            field.setAccessibleName(text)
            form.addRow(text, field)
        self.body.addLayout(form)
        choose = self.add_button("Choose Certificate…")
        choose.setAutoDefault(False)
        choose.clicked.connect(self._ask_root)
        self._yes = self.offer(yes)
        self._required = (self.host, self.database, self.name)
        for each in self._required:
            each.textChanged.connect(self._enable)
        self._enable()
        next((each for each in self._required if not each.text()), self.password).setFocus()

    def address(self) -> ServerAddress:
        host, database, name = (each.text().strip() for each in self._required)
        url = self._known.set(username=name, host=host, port=self.port.value(), database=database)
        tls = {"sslmode": self.security.currentData(), "sslrootcert": self.root.text().strip()}
        url = url.difference_update_query(tls)
        url = url.update_query_dict({key: value for key, value in tls.items() if value})
        return ServerAddress.of(url.render_as_string(), self.password.text())

    def _asked(self, parameter: str) -> str:
        return self._known.normalized_query.get(parameter, ("",))[-1]

    def _ask_root(self) -> None:
        ask_file(self, "Root Certificate", _CERTIFICATES, lambda path: self.root.setText(str(path)))

    def _enable(self) -> None:
        self._yes.setEnabled(all(each.text().strip() for each in self._required))

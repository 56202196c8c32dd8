"""The credits, and the list of keys."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from nuhara.corpus.sources.catalogue import ETCBC_CREDIT, SEDRA_TERMS
from nuhara.ui.widgets.controls import label
from nuhara.ui.widgets.dialogs import Dialog, message

_CREDITS = {
    "The analyzer's training data": (
        "The analysed Peshitta New Testament and Syriac corpus of the Eep Talstra Centre for Bible "
        "and Computer (ETCBC), under the MIT licence, and the Digital Syriac Corpus, under "
        "CC BY 4.0. The New Testament's analyses come from SEDRA."
    ),
    "SEDRA, by George A. Kiraz": SEDRA_TERMS,
    "The ETCBC's glosses": ETCBC_CREDIT,
    "Fonts": (
        "Made from Noto Sans Syriac, by Patrick Giasson and the Monotype Design Team, © Google, "
        "under the SIL Open Font License 1.1."
    ),
    "Methods": (
        "The annotation lens and its timed study follow Paul Felt's thesis of 2012. The model of "
        "annotation cost follows Carroll and colleagues."
    ),
    "Software": "Python, Qt for Python under the LGPL 3, and other free libraries.",
}


def about_dialog(parent: QWidget) -> Dialog:
    from importlib.metadata import version

    dialog = message(
        parent, f"Nuhara {version('nuhara')}", "A workstation for annotating Classical Syriac."
    )
    dialog.setMinimumWidth(640)
    dialog.body.setSpacing(2)
    for heading, credit in _CREDITS.items():
        dialog.body.addWidget(label(heading))
        dialog.body.addWidget(label(credit, "muted", wrap=True))
        dialog.body.addSpacing(8)
    return dialog


def shortcuts_dialog(parent: QWidget, groups: Mapping[str, Sequence[tuple[str, str]]]) -> Dialog:
    dialog = message(parent, "Keyboard shortcuts", "")
    dialog.setMinimumSize(760, 600)
    tree = QTreeWidget(columnCount=2)
    tree.setHeaderHidden(True)
    tree.setRootIsDecorated(False)
    tree.setAccessibleName("Keyboard shortcuts")
    tree.setItemsExpandable(False)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
    bold = dialog.font()
    bold.setBold(True)
    for heading, keys in groups.items():
        group = QTreeWidgetItem(tree, [heading])
        group.setFont(0, bold)
        group.setFirstColumnSpanned(True)
        group.addChildren([QTreeWidgetItem(list(pair)) for pair in keys])
    tree.expandAll()
    dialog.body.addWidget(tree)
    tree.setFocus()
    return dialog

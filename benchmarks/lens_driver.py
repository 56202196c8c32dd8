"""A real annotating view on a scratch project, worked by key events."""

import gc
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from nuhara.app.features.annotate.lookups import Lookups
from nuhara.app.features.annotate.view import AnnotateView
from nuhara.corpus.document import Document, Sentence, Word
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import sentences_after
from nuhara.corpus.worksheet import Options
from nuhara.morph.analyzer import Analyzer
from nuhara.ui.theme.theme import theme

LAPTOP = 1290, 705
"""What the view gets of a screen of 1366 by 768."""


class Driver:
    def __init__(self, view: AnnotateView, text_id: int) -> None:
        self.view = view
        with view.editor.store.read() as db:
            self.heads = sentences_after(db, text_id)

    def send(self, key: str) -> None:
        """One character to type, or a key's name."""
        if len(key) == 1:
            QTest.keyClicks(QApplication.focusWidget(), key)
        else:
            chord = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWidget(), chord.key(), chord.keyboardModifiers())

    def settle(self) -> None:
        QApplication.processEvents()
        while not self.view.is_settled:
            time.sleep(0.0002)
            QApplication.processEvents()


@contextmanager
def lens_on(
    sentences: Sequence[Sequence[str]],
    analyzer: Analyzer | None,
    options: Options,
    lookups: Lookups | None = None,
) -> Iterator[Driver]:
    """Off screen, unless QT_QPA_PLATFORM says otherwise."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUHARA_HOME"] = folder
        if QApplication.instance() is None:
            QApplication([])
        theme()
        listed = [Sentence(str(n), [Word(w) for w in s]) for n, s in enumerate(sentences, 1)]
        with Store.create(Path(folder, "benchmark.nuhara")) as store:
            editor = Editor(store, "simulated")
            (text_id,) = import_documents(editor, [Document("Text", listed)], analyzer).text_ids
            view = AnnotateView(editor, analyzer, options, lookups)
            view.resize(*LAPTOP)
            view.show()
            view.activateWindow()
            QTest.qWaitForWindowActive(view)
            # As the program does once its window is up.
            gc.freeze()
            try:
                yield Driver(view, text_id)
            finally:
                view.close()

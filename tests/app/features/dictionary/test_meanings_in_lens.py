import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices

from nuhara.corpus.sources.catalogue import MEANINGS, corpora
from nuhara.corpus.sources.download import copy_from
from nuhara.corpus.worksheet import MEANING
from nuhara.ui.dictionary.missing_notice import MissingMeaningsNotice
from tests.app.harness import dialog, press


@pytest.fixture
def mirror(data, tmp_path, monkeypatch):
    for corpus in (corpora()[name] for name in MEANINGS):
        home = tmp_path / "mirror" / corpus.repository / corpus.commit / corpus.within
        shutil.copytree(data / corpus.name, home)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("NUHARA_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield
        server.shutdown()


class Browser(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, url):
        self.opened.append(url.toString())


def test_one_click_in_the_lens_gets_the_meanings(mirror, driver):
    driver.project.add("ܐܒܐ")
    driver.project.decide(0, root="ܐܒ")
    user = driver.lens_at(0)
    notice = user.view.findChild(MissingMeaningsNotice)
    assert notice.isVisible()
    assert notice.text.text().startswith("Meanings are not loaded.")
    notice.text.linkActivated.emit("#")
    terms = dialog(driver.qtbot, driver.shell)
    assert list(terms.boxes) == list(MEANINGS)
    terms.reject()
    press(notice, "Get Meanings")
    driver.until(lambda: user.view.lens.form.rows[MEANING].edit.text() == "father")
    assert not notice.isVisible()


def test_a_meaning_is_typed_or_chosen_by_keyboard_and_offered_again(driver, qtbot, data):
    copy_from(data, MEANINGS)
    driver.project.add("ܡܠܬܐ ܡܠܬܐ")
    for at in (0, 1):
        driver.project.suggest(at, root="ܡܠ")
    driver.shell.notify()
    user = driver.lens_at(0)
    form = user.view.lens.form
    row = form.rows[MEANING]
    driver.until(lambda: row.edit.text().startswith("word"))
    user.press("Ctrl+M")
    qtbot.keyClicks(row.edit, "the 2nd Word")
    user.press("Return")
    assert [gloss.text for _, gloss in driver.project.words()[0].glosses] == ["the 2nd Word"]
    user.press("Space")
    driver.until(lambda: (user.sheet.index, row.edit.text()) == (1, "the 2nd Word"))
    assert (row.state.accepted, row.state.note) == (False, "As you gave it last time")
    user.press("Ctrl+M")
    offered = [text for text, _ in form.completions.state.options]
    assert form.completions.isVisible()
    for key in ["Down"] * (offered.index("case") + 1) + ["Return"]:
        user.press(key)
    assert (row.edit.text(), row.state.accepted) == ("case", True)
    driver.shell.undo()
    driver.until(lambda: row.edit.text() == "the 2nd Word")


def test_a_lexicon_on_the_web_is_opened_only_by_a_click(driver, data):
    QDesktopServices.setUrlHandler("https", browser := Browser(), "open")
    try:
        copy_from(data, MEANINGS)
        driver.project.add("ܐܒܐ")
        driver.project.decide(0, root="ܐܒ")
        user = driver.lens_at(0)
        driver.until(lambda: user.sheet.meaning_at(0) == "father")
        user.press("Ctrl+Shift+D", wait=False)
        card = driver.show("dictionary").card
        driver.until(lambda: card.entry and card.entry.headword == "ܐܒܐ")
        assert browser.opened == []
        press(card, "SEDRA IV")
        assert browser.opened == ["https://sedra.bethmardutho.org/lexeme/get/2"]
    finally:
        QDesktopServices.unsetUrlHandler("https")

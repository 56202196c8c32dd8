from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from nuhara.ui.editing.line_image import LineImage
from tests.app.features.annotate.user import User
from tests.app.harness import choose_file, dialog, press, settle, shown
from tests.corpus.formats.manuscripts import boxes, write_pages

LINES, INKS = ["ܐܡܪ", "ܡܠܟ ܠܗ."], [QColor("red"), QColor("blue")]


def draw_page(path):
    """At half the size that the transcription gives."""
    image = QImage(500, 500, QImage.Format_RGB32)
    image.fill(Qt.white)
    with QPainter(image) as painter:
        painter.scale(0.5, 0.5)
        for ink, (a, b, c, d) in zip(INKS, boxes(0, "MainZone", LINES), strict=True):
            painter.fillRect(QRect(a, b, c - a, d - b), ink)
    image.save(str(path))


def test_the_lens_shows_the_current_line_and_asks_for_images_that_have_moved(
    qtbot, shell, tmp_path
):
    folder = write_pages(tmp_path / "pages", {"f1r": [("MainZone", LINES)]})
    shell.window.files_dropped.emit([str(folder)])
    qtbot.waitUntil(lambda: shell.current_view == "annotate")
    settle(qtbot, shell)
    for summary in shown(shell):
        summary.accept()
    user, strip = User(qtbot, shell.show_view("annotate")), shell.window.findChild(LineImage)
    qtbot.waitUntil(strip.search.isVisible)
    (scans := tmp_path / "scans").mkdir()
    draw_page(scans / "f1r.png")
    press(strip, "Find the Images…")
    choose_file(qtbot, shell, scans)

    def ink():
        return strip.grab().toImage().pixelColor(strip.rect().center())

    qtbot.waitUntil(lambda: ink() == INKS[0])
    shell.window.activateWindow()
    qtbot.waitUntil(shell.window.isActiveWindow)
    user.press("Ctrl+Return")
    qtbot.waitUntil(lambda: ink() == INKS[1])
    user.press("F2")
    mending = dialog(qtbot, shell)
    mending.focusWidget().setText("ܡܠܟܐ")
    press(mending, "Change")
    qtbot.waitUntil(lambda: user.view.word.form == "ܡܠܟܐ")
    assert ink() == INKS[1]

import pytest
from PySide6.QtCore import QLocale, Qt

from nuhara.ui.planning.controls import amount


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en_GB", "28,50", 28.5),
        ("en_GB", "28.50", 28.5),
        ("en_GB", "0,125", 0.125),
        ("en_GB", "5,000", 5000),
        ("en_GB", "1,234,567.5", 1234567.5),
        ("en_GB", "2500,5", 2500.5),
        ("en_GB", "1,2,3", 7),
        ("de_DE", "28.50", 28.5),
        ("de_DE", "5.000,25", 5000.25),
        ("de_DE", "5,125", 5.125),
        ("fr_FR", "5 000,5", 5000.5),
    ],
)
def test_a_number_is_read_as_it_was_meant_or_not_at_all(qtbot, language, typed, meant):
    qtbot.addWidget(box := amount("Pay", 7, 0, 1e7, " an hour", 3))
    box.setLocale(QLocale(language))
    box.selectAll()
    qtbot.keyClicks(box, typed)
    qtbot.keyClick(box, Qt.Key.Key_Return)
    assert box.value() == meant
    box.stepUp()
    box.interpretText()
    assert box.value() == meant + 1

import pytest

from nuhara.ui.window import manual

PAGE = (
    "# Keys\n\nPress **Ctrl+Shift+Z**, Ctrl+Alt+Enter or Ctrl++. Add Alt, not AltGr. Ctrl+C stops."
)
ON_A_MAC = "Press ⇧⌘Z, ⌥⌘Enter or ⌘+. Add ⌥, not AltGr. Ctrl+C stops."


@pytest.mark.parametrize("is_mac", [False, True])
def test_the_manual_shows_and_finds_the_keys_of_this_computer(qtbot, tmp_path, monkeypatch, is_mac):
    monkeypatch.setattr(manual, "_IS_MAC", is_mac)
    (tmp_path / "keys.md").write_text(PAGE, encoding="utf-8")
    window = manual.Manual(None, tmp_path)
    qtbot.addWidget(window)
    shown = window.browser.toPlainText().splitlines()[-1]
    assert shown == (ON_A_MAC if is_mac else PAGE.splitlines()[-1].replace("*", ""))
    window.search.setText("⌘Z")
    assert window.pages.isRowHidden(0) != is_mac

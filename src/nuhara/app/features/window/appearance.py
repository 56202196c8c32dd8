"""The View menu's script, theme, keyboard layout and zoom."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from nuhara.app.shell.shell import Shell
from nuhara.ui.annotate.vowel_display import TRADITIONS, tradition_choice, transliteration
from nuhara.ui.keyboard.layouts import LAYOUTS, chosen_layout
from nuhara.ui.theme.fonts import SCRIPTS, fonts
from nuhara.ui.theme.theme import MODES, theme


def install(shell: Shell) -> None:
    view = shell.menu("view")
    scripts, layouts = ({name: name for name in names} for names in (SCRIPTS, LAYOUTS))
    _choices(view.addMenu("&Script"), scripts, lambda: fonts().script, fonts().set_script)
    vowels = tradition_choice()
    _choices(view.addMenu("Vowel Si&gns"), TRADITIONS, lambda: vowels.value, vowels.choose)
    _choices(view.addMenu("T&heme"), MODES, lambda: theme().mode, theme().set_mode)
    layout = chosen_layout()
    _choices(view.addMenu("Syriac &Keyboard"), layouts, lambda: layout.name, layout.choose)
    latin = transliteration()
    switch = shell.add_action(
        "view",
        "Trans&literation",
        lambda: latin.set_shown(not latin.is_shown),
        "Ctrl+Shift+L",
        needs_project=False,
    )
    switch.setCheckable(True)
    switch.setChecked(latin.is_shown)
    view.addSeparator()
    for text, change, keys in (
        ("Zoom &In", fonts().zoom_in, "Ctrl++; Ctrl+="),
        ("Zoom &Out", fonts().zoom_out, "Ctrl+-"),
        ("&Usual Size", lambda: fonts().set_zoom(1), "Ctrl+0"),
    ):
        action = shell.add_action("view", text, change, keys, needs_project=False)
        action.triggered.connect(lambda: shell.status(f"Zoom: {fonts().zoom:.0%}"))


def _choices(
    menu: QMenu,
    titles: Mapping[str, str],
    present: Callable[[], str],
    choose: Callable[[str], None],
) -> None:
    group = QActionGroup(menu)
    for value, title in titles.items():
        action = group.addAction(menu.addAction(title))
        action.setCheckable(True)
        action.setData(value)
    group.triggered.connect(lambda action: choose(action.data()))

    def tick() -> None:
        for action in group.actions():
            action.setChecked(action.data() == present())

    menu.aboutToShow.connect(tick)

"""The whole annotating surface: text, ranked analyses, form and buttons, or the pause screen."""

from typing import cast

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSplitter,
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from nuhara.corpus.worksheet import Options
from nuhara.corpus.worksheet.form import Form
from nuhara.morph.scheme import Scheme
from nuhara.ui.annotate.choice_row import ChoiceRow
from nuhara.ui.annotate.context_pane import ContextPane
from nuhara.ui.annotate.doubt_line import DoubtLine
from nuhara.ui.annotate.form import FieldForm
from nuhara.ui.annotate.key_bindings import CORRECT_VOWELS, Command, key_name
from nuhara.ui.annotate.paint_helpers import zoomed
from nuhara.ui.annotate.ranked_list import RankedList
from nuhara.ui.annotate.reference_pane import ReferencePane
from nuhara.ui.annotate.text_row import TextRow
from nuhara.ui.keyboard import SyriacLineEdit
from nuhara.ui.settings import settings
from nuhara.ui.theme.fonts import fonts
from nuhara.ui.theme.icons import icon
from nuhara.ui.theme.theme import styled
from nuhara.ui.widgets.controls import OneLine, label

_FORM_WIDTH = 390
_WIDEST_FORM = 470
_FORM_SHARE = 0.27
"""Of a large window."""
_NARROWEST_FORM = 340


class Lens(QWidget):
    commanded = Signal(Command)
    """By a button."""

    def __init__(self, scheme: Scheme, options: Options, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.buttons: dict[Command, QPushButton] = {}
        self.context = ContextPane(right_to_left=scheme.right_to_left)
        self.ranked = RankedList(right_to_left=scheme.right_to_left)
        self.doubt = DoubtLine()
        self.form = FieldForm(scheme)
        self.reference = ReferencePane()
        self.vowels_button = _vowels_button(self.form.word)
        self._is_syriac = Form.of(scheme).is_syriac
        self.status = styled(OneLine(), "muted")
        self.scroller = QScrollArea()
        self.notices = QVBoxLayout()
        """Beneath the form, for other features."""
        self.tools = QHBoxLayout()
        """Beside the status line, for other features."""
        self._ranked_card = _card(self.ranked)
        self._is_for_reading, self._caption = options.interlinear, scheme.caption
        self._columns = QSplitter()
        self._columns.setChildrenCollapsible(False)
        beneath_text = QHBoxLayout()
        beneath_text.addWidget(self.doubt)
        self._columns.addWidget(_card(self.context, beneath_text))
        self._columns.addWidget(self._form_column())
        self._columns.setStretchFactor(0, 1)
        self._columns.splitterMoved.connect(self._keep_widths)
        self._form_width: int | None = None
        """As the person has dragged it."""
        self._side_panel: QWidget | None = None
        self.resume = QPushButton("Resume")
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._work_page())
        self._pages.addWidget(self._pause_page())
        self._hides_fields = any(each.when for each in scheme.fields)
        if scheme.target != "word":
            self.buttons[Command.ACCEPT_WORD].setText("Accept")
        for row in self.form.rows.values():
            if isinstance(row, TextRow) and isinstance(row.edit, SyriacLineEdit):
                row.edit.keyboard_toggled.connect(self._place_keyboard)
        self.set_options(options)
        fonts().changed.connect(self._fit_form)

    def set_options(self, options: Options) -> None:
        self.doubt.setVisible(options.confidence and options.suggestions and options.navigation)
        self._ranked_card.setVisible(options.ranked and options.suggestions)
        self._is_for_reading = options.interlinear
        self.form.word.is_large = not options.interlinear
        if isinstance(categories := self.form.rows[self._caption], ChoiceRow):
            # Where words are timed, no category may take a click more than another.
            categories.always_shows_all = not options.interlinear
        self.vowels_button.setVisible(self._is_syriac and options.vowels and options.navigation)
        self.reference.setVisible(has_reference := self._is_syriac and options.reference)
        # A bar that came and went with the paradigm would rearrange the values at each word.
        policies = Qt.ScrollBarPolicy
        self.scroller.setVerticalScrollBarPolicy(
            policies.ScrollBarAlwaysOn if has_reference else policies.ScrollBarAsNeeded
        )
        for command, is_offered in {
            Command.PREVIOUS_SENTENCE: options.navigation,
            Command.NEXT_SENTENCE: options.navigation,
            Command.MORE: self._hides_fields or options.narrow is not None,
            Command.MENU: options.navigation,
            Command.NEXT_DOUBT: options.confidence and options.suggestions,
            Command.ACCEPT_RUN: options.interlinear,
            Command.COMMIT: not options.interlinear,
        }.items():
            self.buttons[command].setVisible(is_offered)

    def remember_panes(self) -> None:
        """Give the form the width to which it was last dragged, and keep any new one."""
        self._form_width = cast(int, settings().value("lens/form_width", 0, int)) or None
        self._columns.splitterMoved.connect(self._save_panes)

    def set_paused(self, paused: bool) -> None:
        self._pages.setCurrentIndex(int(paused))
        if paused:
            self.resume.setFocus()

    def set_side_panel(self, panel: QWidget | None) -> None:
        """Beside the form. A panel that it replaces is hidden, and not deleted."""
        if self._side_panel is not None and self._side_panel is not panel:
            self._side_panel.hide()
        self._side_panel = panel
        if panel is not None:
            self._columns.addWidget(panel)
            panel.show()

    def focus_form(self) -> None:
        """Its current row, or while paused the Resume button."""
        (self.resume if self._pages.currentIndex() else self.form.current or self).setFocus()

    def is_focus_in_side_panel(self) -> bool:
        widget = self.window().focusWidget()
        return bool(widget and self._side_panel and self._side_panel.isAncestorOf(widget))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_form()

    def _button(
        self, command: Command, text: str, role: str = "", picture: str = ""
    ) -> QPushButton:
        button = self.buttons[command] = styled(QPushButton(text), role)
        if picture:
            button.setIcon(icon(picture))
        button.setAccessibleName(text or command.meaning)
        button.setToolTip(f"{command.meaning} ({command.hint})")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self.commanded.emit(command))
        return button

    def _form_column(self) -> QWidget:
        page = QWidget()
        parts = QVBoxLayout(page)
        parts.setContentsMargins(0, 0, 0, 0)
        parts.setSpacing(0)
        parts.addWidget(self.form)
        parts.addWidget(self.reference, 1)
        self.scroller.setWidget(page)
        self.scroller.setWidgetResizable(True)
        # Disabled, it keeps its room but is not drawn.
        bar = self.scroller.verticalScrollBar()
        bar.setEnabled(bar.maximum() > 0)
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        self.scroller.setMinimumWidth(_NARROWEST_FORM)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        buttons = QHBoxLayout()
        buttons.setContentsMargins(2, 2, 2, 0)
        buttons.setSpacing(6)
        buttons.addWidget(self._button(Command.MORE, "More tags", "flat"))
        buttons.addWidget(self._button(Command.MENU, "", "flat", "more"))
        buttons.addStretch()
        buttons.addWidget(self._button(Command.RESET, "Reset"))
        buttons.addWidget(self._button(Command.ACCEPT_WORD, "Accept word"))
        column = QWidget()
        layout = QVBoxLayout(column)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(5)
        layout.addWidget(self._ranked_card)
        layout.addWidget(_card(self.scroller, buttons), 1)
        layout.addLayout(self.notices)
        return column

    def _work_page(self) -> QWidget:
        bar = QHBoxLayout()
        bar.addWidget(self._button(Command.PAUSE, "Pause", picture="pause"))
        bar.addWidget(self._button(Command.PREVIOUS_SENTENCE, "", picture="up"))
        bar.addWidget(self._button(Command.NEXT_SENTENCE, "", picture="down"))
        bar.addSpacing(6)
        bar.addWidget(self.status, 1)
        bar.addLayout(self.tools)
        bar.addWidget(self._button(Command.NEXT_DOUBT, "Next doubt"))
        bar.addWidget(self._button(Command.COMMIT, "Commit sentence", "primary"))
        bar.addWidget(run := self._button(Command.ACCEPT_RUN, "Commit sentence   ⏎", "primary"))
        run.setAccessibleName(Command.ACCEPT_RUN.meaning)
        # Its text changes at most gestures, which must not lay out the page again.
        run.setFixedSize(run.sizeHint())
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(6, 6, 6, 4)
        layout.addWidget(self._columns, 1)
        layout.addLayout(bar)
        return page

    def _pause_page(self) -> QWidget:
        self.resume.clicked.connect(lambda: self.commanded.emit(Command.PAUSE))
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.addStretch()
        words = f"The timer is stopped. Press {Command.PAUSE.hint} or Enter to continue."
        for each in (
            label("Paused", "title"),
            label(words, "muted"),
            styled(self.resume, "primary"),
        ):
            layout.addWidget(each, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch()
        return page

    def _fit_form(self) -> None:
        """Wide enough for its values, but never half of a small window."""
        self.vowels_button.move(round(zoomed(19)), round(zoomed(30)))
        self.vowels_button.adjustSize()
        others = self._columns.sizes()[2:]
        room = self.width() - sum(others)
        usual = room * _FORM_SHARE if self._is_for_reading else room
        usual = min(max(usual, zoomed(_FORM_WIDTH)), zoomed(_WIDEST_FORM))
        width = self._form_width or round(min(usual, room * 0.45))
        self._columns.setSizes([room - width, width, *others])

    def _keep_widths(self) -> None:
        self._form_width = self._columns.sizes()[1]

    def _save_panes(self) -> None:
        settings().setValue("lens/form_width", self._form_width or 0)

    def _place_keyboard(self) -> None:
        """Beside the form where there is room, so that it hides no completion and no button."""
        edit = self.sender()
        if isinstance(edit, SyriacLineEdit) and (keyboard := edit.keyboard):
            corner = self.scroller.mapTo(self.window(), QPoint(0, self.scroller.height()))
            place = corner - QPoint(keyboard.width(), keyboard.height() - 40)
            if place.y() >= 0 and place.x() > -zoomed(100):
                keyboard.move(max(place.x(), 0), place.y())


def _vowels_button(word: QWidget) -> QPushButton:
    button = styled(QPushButton("Edit vowels…", word), "flat")
    button.setObjectName("smallButton")
    button.setToolTip(f"Correct this word's vowels ({key_name(CORRECT_VOWELS)})")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


def _card(widget: QWidget, beneath: QHBoxLayout | None = None) -> QFrame:
    card = styled(QFrame(), "card")
    layout = QVBoxLayout(card)
    layout.setContentsMargins(4, 4, 4, 4)
    layout.setSpacing(0)
    layout.addWidget(widget)
    if beneath is not None:
        layout.addLayout(beneath)
    return card

from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from nuhara.app.features.annotate.hooks import Hooks, WordAction, hooks_of
from nuhara.corpus.document import Status
from nuhara.corpus.worksheet import THESIS
from nuhara.morph.analysis import Analysis
from nuhara.ui.annotate.key_bindings import Command
from tests.corpus.worksheet.samples import (
    AUTHOR,
    BOOK,
    ENTITIES,
    IN_HOUSE,
    KING,
    KNOWN,
    PARTS_OF_SPEECH,
    SAID,
    SENTIMENT,
    TO_HIM,
    WRITING,
    WROTE,
    Agreeing,
)

UNAIDED = replace(THESIS, suggestions=False)


def test_enter_and_a_digit_do_a_page(project, open_lens):
    user = open_lens()
    user.press("Return", "Return", "2", "Return")
    assert project.analyses(0) == [SAID, KING, TO_HIM]
    assert project.analyses(1) == [SAID, KING, WRITING, IN_HOUSE]
    assert [s.committed_by for s in project.sentences()] == [{AUTHOR}, {AUTHOR}, set()]
    assert user.sheet.head == project.heads[2]


def test_a_word_is_entered_from_nothing(make_project, open_lens):
    project = make_project(["ܒܒܝܬܗ"])
    user = open_lens(options=UNAIDED, of=project)
    user.press("Shift+Left", "Right", "Tab")
    for typed in ("n", "c", "e", "m", "s", "s", "t", "m", "s", "byta"):
        user.type(typed)
        user.press("Tab")
    suffix = {name: value for name, value in TO_HIM.pairs if name.startswith("suffix")}
    assert project.analyses() == [IN_HOUSE.replace({"stem": "ܒܝܬ", "root": "", **suffix})]
    assert user.lens.buttons[Command.COMMIT].isEnabled()
    with user.qtbot.waitSignal(user.view.committed):
        user.press("Ctrl+Alt+Enter")


@pytest.mark.parametrize(
    ("typed", "value"), [("p", "particle"), ("pr", "pronoun"), ("pp", "pronoun"), ("vn", "noun")]
)
def test_type_ahead(project, open_lens, typed, value):
    user = open_lens()
    user.press("Down")
    user.type(typed)
    user.press("Shift+Tab")
    assert project.analyses()[0] == Analysis.of({"category": value})
    assert user.sheet.row == "segmentation"


def test_more_tags_and_none_reach_any_combination(project, open_lens):
    user = open_lens()
    user.press("Ctrl+Left", "Ctrl+T")
    for row, key in (("gender", "Del"), ("suffix_kind", "C"), ("suffix_gender", "F")):
        while user.sheet.row != row:
            user.press("Down")
        user.press(key, "Tab")
    user.press("Ctrl+Return")
    odd = {"gender": "", "suffix_kind": "contraction", "suffix_gender": "feminine"}
    assert project.analyses()[1] == KING.replace(odd)


def test_ctrl_arrows_follow_the_script_and_cross_sentences(project, open_lens):
    user = open_lens(1)
    user.press("Ctrl+Left")
    assert user.view.word.form == "ܡܠܟܐ"
    user.press("Ctrl+Right", "Ctrl+Right")
    assert (user.sheet.head, user.view.word.form) == (project.heads[0], "ܠܗ")


def test_one_key_finds_the_next_doubt_in_any_sentence(project, open_lens):
    user, found = open_lens(), []
    for _ in range(3):
        user.press("F8")
        found.append((user.sheet.head.label, user.sheet.index))
    assert found == [("2", 2), ("3", 0), ("3", 2)]


def test_a_held_key_is_one_gesture(project, open_lens):
    user = open_lens(2)
    user.send(Qt.Key_3, text="3")
    for key in (Qt.Key_1, Qt.Key_Return, Qt.Key_Space, Qt.Key_Tab, Qt.Key_Right):
        user.send(key, repeated=True)
    assert project.analyses(2) == [BOOK, None, None]


def test_a_key_that_outruns_the_paint_accepts_nothing(project, open_lens):
    open_lens().press("Return", "Return", "1", "Ctrl+Return", wait=False)
    assert project.analyses(1) == [None] * 4


def test_enter_accepts_only_the_words_on_screen(make_project, open_lens):
    project = make_project(["ܡܠܟܐ " * 300], analyzer=Agreeing())
    user = open_lens(of=project)
    seen = user.lens.context.visible_words()
    user.press("Return")
    assert 5 < len(seen) < 100
    assert [i for i, each in enumerate(project.analyses()) if each] == list(seen)
    bar = user.lens.context.verticalScrollBar()
    bar.setValue(bar.maximum())
    user.press("Return")
    assert sum(map(bool, project.analyses())) == len(seen)
    assert user.sheet.index in user.lens.context.visible_words()


def test_unlikely_analyses_are_folded_and_their_digits_work(project, open_lens, monkeypatch):
    monkeypatch.setitem(KNOWN, "ܟܬܒ", [(WROTE, 0.9), (WRITING, 0.08), (BOOK, 0.02)])
    user = open_lens(2)
    ranked = user.lens.ranked
    assert (list(ranked.rows), list(ranked.folded)) == ([0, 1], [2])
    user.press("0")
    assert (list(ranked.rows), list(ranked.folded)) == ([0, 1, 2], [])
    user.press("0", "3")
    assert project.analyses(2)[0] == BOOK


def test_folding_tells_nothing_where_confidence_is_hidden(open_lens, monkeypatch):
    monkeypatch.setitem(KNOWN, "ܟܬܒ", [(WROTE, 0.98), (WRITING, 0.01), (BOOK, 0.01)])
    assert list(open_lens(2, replace(THESIS, ranked=True)).lens.ranked.rows) == [0, 1, 2]


def test_keys_work_by_their_place_under_a_syriac_layout(project, open_lens):
    user = open_lens(2)
    user.press("Down")
    user.send(ord("ܢ"), text="ܢ", scan_code=_scan_code("n"))
    user.press("Tab")
    assert project.analyses(2)[0]["category"] == "noun"
    user.send(ord("ܩ"), Qt.ControlModifier, scan_code=_scan_code("r"))
    assert project.analyses(2)[0] is None


def _scan_code(letter):
    from nuhara.ui.keyboard.physical import _BY_CODE

    return next(code for code, key in _BY_CODE.items() if key == letter)


@pytest.mark.parametrize("leave", ["Ctrl+Left", "PgDown", "Ctrl+P", "close"])
def test_a_half_typed_headword_is_kept_as_a_draft(project, open_lens, leave):
    user = open_lens()
    user.press("Space", "Ctrl+Right", *["Down"] * 7)
    user.type("kt")
    user.shell.window.close() if leave == "close" else user.press(leave)
    stored = project.annotations()[0]
    assert (stored.status, stored.analysis["headword"]) == (Status.DRAFT, "ܟܬ")


@pytest.mark.parametrize("key", ["Space", "1"])
def test_the_quick_keys_work_in_a_headword_that_is_not_being_typed(project, open_lens, key):
    open_lens().press(*["Down"] * 7, key)
    assert project.analyses()[0] == SAID


def test_headwords_complete(project, open_lens):
    user = open_lens(hooks=Hooks(completions=[lambda name, typed: ["ܟܬܒܐ", "ܟܬܢܐ", "ܡܠܟܐ"]]))
    user.press(*["Down"] * 7)
    user.type("kt")
    assert [value for value, _ in user.lens.form.completions.state.options] == ["ܟܬܒܐ", "ܟܬܢܐ"]
    user.press("Down", "Down", "Tab")
    assert project.analyses()[0]["headword"] == "ܟܬܢܐ"
    assert not user.lens.form.completions.isVisible()


def test_an_action_of_another_feature_has_its_key_and_badge(open_lens):
    noted = {}

    def note(view):
        noted[view.word.id] = "✎"
        view.refresh()

    user = open_lens(
        hooks=Hooks(actions=[WordAction("Note", note, "Ctrl+Alt+N")], badges=[lambda _: noted])
    )
    user.press("Ctrl+Left", "Ctrl+Alt+N")
    cells = user.view.presenter.context.passages[0].cells
    assert [cell.badge for cell in cells] == ["", "✎", ""]


def test_no_two_things_in_the_window_answer_to_one_key(open_lens):
    user = open_lens()
    named = [each.keys for each in (*Command, *hooks_of(user.shell).actions) if each.keys]
    keys = [QKeySequence(key) for each in named for key in each.split("; ")]
    menus = user.shell.window.menus.values()
    keys += [key for menu in menus for each in menu.actions() for key in each.shortcuts()]
    assert [key for key, n in Counter(each.toString() for each in keys).items() if n > 1] == [
        "Ctrl+B"  # Next Best is in the word's menu too.
    ]


def test_the_thesis_lens_offers_no_later_aid(project, open_lens):
    user = open_lens(1, THESIS)
    user.press("2", "Space", "F8", "PgDown", "Ctrl+Right")
    assert project.analyses(1) == [None] * 4
    assert (user.sheet.head, user.sheet.index) == (project.heads[1], 0)
    assert not user.lens.ranked.isVisible()
    assert not user.lens.form.rows["root"].isVisible()


def test_english_parts_of_speech(make_project, open_lens):
    project = make_project(["Kings wrote"], scheme=PARTS_OF_SPEECH)
    user = open_lens(of=project, solver=None)
    user.press("Ctrl+Right")
    for typed in ("vbd", "nns"):
        user.type(typed)
        user.press("Return")
    assert [each["label"] for each in project.analyses()] == ["NNS", "VBD"]


def test_a_span_by_keys(make_project, open_lens):
    project = make_project(["Ada Lovelace left"], scheme=ENTITIES)
    user = open_lens(of=project, solver=None)
    user.press("Shift+Right", "P", "Return", "Return")
    assert [(a.analysis["label"], a.length) for a in project.annotations()] == [
        ("person", 2),
        ("", 1),
        ("", 1),
    ]
    assert project.sentences()[0].committed_by


def test_a_sentence_label_by_keys(make_project, open_lens):
    project = make_project(["A fine day", "A sad day"], scheme=SENTIMENT)
    user = open_lens(of=project, solver=None)
    user.press("P", "Return", "Return", "N", "Return", "Return")
    assert [project.analyses(n)[0]["label"] for n in (0, 1)] == ["positive", "negative"]

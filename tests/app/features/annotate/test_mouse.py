from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from nuhara.app.features.annotate.hooks import Hooks
from nuhara.corpus.document import Word
from nuhara.corpus.events import Kind
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.worksheet import THESIS
from nuhara.morph.analysis import Analysis
from nuhara.ui.annotate.key_bindings import Command
from tests.corpus.worksheet.samples import BOOK, ENTITIES, KING, KNOWN, SAID, Agreeing


def test_a_word_is_entered_and_committed_by_mouse_alone(make_project, open_lens):
    project = make_project(["ܘܠܗ"])
    hooks = Hooks(completions=[lambda name, typed: ["ܠ"]])
    user = open_lens(options=replace(THESIS, suggestions=False), of=project, hooks=hooks)
    user.click_cut(1, Qt.RightButton)
    user.click_cut(2, Qt.LeftButton)
    tags = {"category": "particle", "suffix_kind": "suffix", "suffix_person": "third"}
    for name, value in tags.items():
        user.click_value(name, value)
    assert user.sheet.row == "suffix_gender"
    edit = user.lens.form.rows["headword"].edit
    user.click(edit)
    user.click(edit.findChild(QToolButton))
    user.click(edit.keyboard.key_for("ܠ"))
    user.click_value("", "ܠ")
    user.click(user.lens.buttons[Command.ACCEPT_WORD])
    user.click(user.lens.buttons[Command.COMMIT])
    segments = {"prefix": "ܘ", "stem": "ܠ", "suffix": "ܗ"}
    assert project.analyses() == [Analysis.of({**segments, **tags, "headword": "ܠ"})]
    assert project.sentences()[0].committed_by


def test_each_click_on_the_drawn_keyboard_and_its_icon_is_logged_once(project, open_lens):
    user = open_lens()
    edit = user.lens.form.rows["headword"].edit
    user.click(edit)
    for _ in range(3):
        user.click(edit.findChild(QToolButton))
    user.click(edit.keyboard.key_for("ܠ"))
    assert edit.text().endswith("ܠ")
    assert len(project.events(Kind.CLICK)) == 5


def test_a_click_on_the_drawn_keyboard_goes_to_the_headword_from_any_field(open_lens):
    user = open_lens()
    edit = user.lens.form.rows["headword"].edit
    user.click(edit.findChild(QToolButton))
    user.click(edit.keyboard.key_for("ܠ"))
    assert user.sheet.row == "headword"


def test_a_value_that_does_not_fit_on_the_line_is_two_clicks_away(project, open_lens):
    user = open_lens()
    user.click_value("conjugation", None)
    user.click_value("conjugation", "ethpaual")
    assert project.analyses()[0]["conjugation"] == "ethpaual"


def test_a_click_goes_to_another_sentence_and_takes_a_ranked_analysis(project, open_lens):
    user = open_lens()
    user.click_word(1, 2)
    user.click(user.lens.ranked, user.lens.ranked.row_rect(2).center().toPoint())
    assert project.analyses(1) == [None, None, BOOK, None]


def test_the_main_button_says_what_it_will_do(project, open_lens):
    user = open_lens()
    button, said = user.lens.buttons[Command.ACCEPT_RUN], []
    for step in (
        lambda: user.press("Space"),
        lambda: user.press("Space", "Space"),
        lambda: (user.click(button), user.press("PgUp")),
        project.editor.undo,
    ):
        step()
        said.append(button.text().rstrip(" ⏎"))
    assert said == ["Accept 2 words", "Commit sentence", "Next sentence", "Commit sentence"]


def test_a_ranked_analysis_that_only_lacks_a_tag_says_so(open_lens, monkeypatch):
    monkeypatch.setitem(KNOWN, "ܐܡܪ", [(SAID, 0.9), (SAID.replace({"gender": ""}), 0.1)])
    differing = [
        [t.text for t in each.tags if t.differs] for each in open_lens().lens.ranked.choices
    ]
    assert differing == [[], ["no gender"]]


def test_a_link_is_clicked(project, open_lens):
    user = open_lens(options=THESIS)
    user.click_value("aspect", "participle")
    row = user.lens.form.rows["participle_type"]
    assert row.state.link == "active"
    user.click(row, row.link_rect(row.width()).center().toPoint())
    assert project.analyses()[0]["participle_type"] == "active"


def test_after_an_emoji_the_click_the_store_and_the_export_mean_one_word(make_project, open_lens):
    words = [Word("ܐܡܪ", " \U0001f600 12 A "), Word("ܡܠܟܐ"), Word("ܠܗ")]
    project = make_project([words], analyzer=Agreeing())
    user = open_lens(of=project)
    user.click_word(0, 1)
    user.click(user.lens.buttons[Command.ACCEPT_WORD])
    assert project.analyses() == [None, KING, None]
    (exported,) = export_documents(project.store)
    assert [w.form for w in exported.words() if w.labels[0].status.is_decided] == ["ܡܠܟܐ"]


def test_a_span_is_dragged(make_project, open_lens):
    project = make_project(["She left New York"], scheme=ENTITIES)
    user = open_lens(of=project, solver=None)
    pane = user.lens.context.viewport()
    user.qtbot.mousePress(pane, Qt.LeftButton, pos=user.point_at_word(0, 3))
    user.qtbot.mouseRelease(pane, Qt.LeftButton, pos=user.point_at_word(0, 2))
    user.click_value("label", "place")
    stored = project.annotations()[2]
    assert (stored.analysis["label"], stored.length, stored.status.is_decided) == ("place", 2, True)

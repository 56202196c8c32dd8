import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import GOLD
from nuhara.study.design.design_file import read_design
from nuhara.study.participants.passphrase import set_passphrase
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.demo import SAMPLE
from nuhara.study.timing_table import read_timings
from nuhara.ui.study.text_pages import MarkdownView
from nuhara.ui.study.wizard.wizard import Wizard
from tests.app.features.study.participant import PASSPHRASE, answer_dialog, click, open_dialog
from tests.app.harness import PATIENCE, choose_file, titles
from tests.study.builders import at_main, go_until


def choose_in_menu(proctor_view, text):
    menus = [each.menu() for each in proctor_view.findChildren(QPushButton) if each.menu()]
    next(a for menu in menus for a in menu.actions() if a.text().startswith(text)).trigger()


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


@pytest.fixture
def wizard(qtbot, shell):
    click(qtbot, shell.show_view("study"), "New Study…")
    return shell.window.findChild(Wizard)


def test_the_desk_is_locked_and_marks_exports_and_erases(qtbot, open_shell, study, tmp_path):
    for name in ("<b>Ana", "Ben"):
        go_until(study, enrol(study, name), at_main(2))
    set_passphrase(study, PASSPHRASE)
    shell = open_shell(study.store.path)
    studies = shell.show_view("study")
    assert studies.proctor is None
    answer_dialog(qtbot, "Unlock", PASSPHRASE)
    proctor_view = studies.proctor.view
    assert proctor_view.balance.texts() == [["none", "2", "20"], ["100", "2", "20"]]
    choose_in_menu(proctor_view, "Withdrawn")
    assert [row[:2] for row in proctor_view.people.texts()] == [
        ["<b>Ana", "Withdrawn"],
        ["Ben", "Counted"],
    ]

    choose_in_menu(proctor_view, "Results")
    choose_file(qtbot, shell, tmp_path)
    answer_dialog(qtbot, "OK")
    [folder] = tmp_path.glob("study 2*")
    assert {row.annotator for row in read_timings(folder / "timings.csv")} == {"Ben"}
    assert "Ana" not in "".join(each.read_text(encoding="utf-8") for each in folder.iterdir())

    click(qtbot, proctor_view, "Erase…")
    answer_dialog(qtbot, "Erase")
    assert [row[0] for row in proctor_view.people.texts()] == ["Ben"]
    proctor_view.choose("Ben")
    click(qtbot, proctor_view, "Export Packet…")
    choose_file(qtbot, shell, tmp_path / "ben.nuhara-packet")
    click(qtbot, proctor_view, "Import Packets…")
    choose_file(qtbot, shell, tmp_path / "ben.nuhara-packet")
    assert open_dialog(qtbot).words.text() == "Ben, in ben.nuhara-packet: nothing new."
    answer_dialog(qtbot, "OK")
    cut = tmp_path / "cut.nuhara-packet"
    cut.write_bytes((tmp_path / "ben.nuhara-packet").read_bytes()[:50_000])
    click(qtbot, proctor_view, "Import Packets…")
    choose_file(qtbot, shell, cut)
    assert open_dialog(qtbot).words.text().endswith("Ask for it to be sent again.")


def test_the_wizard_makes_a_study_from_the_projects_gold_layer(qtbot, shell, wizard, tmp_path):
    import_documents(shell.editor, read_documents(SAMPLE), annotator=GOLD)
    assert len(wizard.design.conditions) == 16
    click(qtbot, wizard, "This Project")
    wizard.sentences.counts["main"].setValue(8)
    qtbot.waitUntil(lambda: "8 main sentences" in wizard.sentences.summary.text(), timeout=PATIENCE)

    click(qtbot, wizard, "Next")
    page = wizard.conditions
    retype(qtbot, page.levels, "none, 60")
    qtbot.keyClick(page.factors["cp"], Qt.Key_Up)
    qtbot.keyClick(page.factors["root"], Qt.Key_End)
    qtbot.keyClick(page.order, Qt.Key_Down)
    assert page.listed.toPlainText() == "none, none+root, 60+cp, 60+cp+root"
    click(qtbot, wizard, "Next")
    retype(qtbot, wizard.texts.editor, "Shlama")
    click(qtbot, wizard, "Next")
    click(qtbot, wizard, "Add")
    survey = wizard.surveys[0]
    retype(qtbot, survey.form.text, "Since when?")
    survey.form.follows.setCurrentIndex(1)
    retype(qtbot, survey.form.when, "Arabic; Turoyo")

    click(qtbot, wizard, "Create Study…")
    choose_file(qtbot, shell, tmp_path / "s.nuhara-study")
    qtbot.waitUntil(lambda: "training corpus" in wizard.message.text(), timeout=PATIENCE)
    qtbot.waitUntil(wizard.tabs.isEnabled)
    retype(qtbot, page.levels, "none 100")
    click(qtbot, wizard, "Save the Design…")
    choose_file(qtbot, shell, tmp_path / "d.toml")
    saved = read_design(tmp_path / "d.toml")
    click(qtbot, wizard, "Create Study…")
    choose_file(qtbot, shell, tmp_path / "s.nuhara-study")
    studies = shell.show_view("study")
    qtbot.waitUntil(lambda: studies.proctor is not None, timeout=PATIENCE)
    made = studies.proctor.study.design
    assert (made.main, made.order, made.texts["welcome"]) == (8, "williams", "Shlama")
    assert list(map(str, made.conditions)) == ["none", "none+root", "100", "100+root"]
    added = made.surveys["entrance"][1]
    assert (added.text, added.follows, added.when) == (
        *("Since when?", "language"),
        ("Arabic", "Turoyo"),
    )
    assert (saved.conditions, saved.surveys) == (made.conditions, made.surveys)


def test_the_wizard_draws_clauses_into_the_project(qtbot, shell, wizard, data):
    click(qtbot, wizard, "Draw from a Text…")
    choose_file(qtbot, shell, data / "tei" / "332.xml")
    qtbot.waitUntil(lambda: "annotate each clause" in wizard.message.text(), timeout=PATIENCE)
    assert titles(shell.store)[0].startswith("Clauses from")


def test_an_edited_design_is_not_discarded_unasked(qtbot, wizard):
    retype(qtbot, wizard.sentences.name, "Mine")
    qtbot.keyClick(wizard, Qt.Key_Escape)
    answer_dialog(qtbot, "Cancel")
    assert wizard.isVisible()
    assert wizard.design.title == "Mine"


def test_a_designs_text_loads_no_picture_and_no_markup(qtbot, tmp_path):
    prose = MarkdownView("Text")
    qtbot.addWidget(prose)
    prose.resize(900, 900)
    prose.grab().save(str(tmp_path / "private.png"))
    prose.show_markdown(f"<h1>a</h1> ![]({(tmp_path / 'private.png').as_uri()})")
    assert "<h1>" in prose.toPlainText()
    assert prose.document().size().height() < 200

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import GOLD
from nuhara.corpus.store.texts import list_texts, sentences_after
from nuhara.corpus.worksheet import Worksheet
from nuhara.errors import NuharaError
from nuhara.study.design.design_file import read_design
from nuhara.study.participants.expert_answers import import_expert_answers
from nuhara.study.participants.passphrase import set_passphrase
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.demo import SAMPLE
from nuhara.study.preparation.sentence_selection import Phase, choose
from nuhara.study.timing_table import read_timings
from nuhara.ui.study.text_pages import MarkdownView
from nuhara.ui.study.wizard.wizard import Wizard
from tests.app.features.study.participant import PASSPHRASE, answer_dialog, click, open_dialog
from tests.app.harness import PATIENCE, choose_file, titles
from tests.study.builders import at_main, go_until, rush_through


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


def test_someone_who_rushed_is_marked_until_they_are_left_out(qtbot, open_shell, study):
    rush_through(study, "Ana")
    go_until(study, enrol(study, "Ben"), at_main(6))
    view = open_shell(study.store.path).show_view("study").proctor.view
    qtbot.waitUntil(lambda: "Ana (very fast" in view.outliers.text(), timeout=PATIENCE)
    ana, ben = view.people.texts()
    assert (ana[6], ana[9][0], ben[9]) == ("⚠ 0.2", "⚠", "0")
    assert "⚠" not in "".join(ben)
    choose_in_menu(view, "Withdrawn")
    assert view.outliers.isHidden()


def test_erasing_stops_an_analysis_that_has_read_the_person(qtbot, open_shell, study):
    rush_through(study, "Ana")
    go_until(study, enrol(study, "Ben"), at_main(6))
    shell = open_shell(study.store.path)
    proctor_view = shell.show_view("study").proctor.view
    click(qtbot, proctor_view, "Analyse")
    analysis = shell.show_view("analysis")
    qtbot.waitUntil(analysis.pages["summary"].status.isVisible, timeout=PATIENCE)
    assert "Ana" in analysis.caution.text()

    shell.show_view("study")
    proctor_view.choose("Ana")
    click(qtbot, proctor_view, "Erase…")
    answer_dialog(qtbot, "Erase")
    shell.show_view("analysis")
    assert "Ana" not in analysis.caution.text()
    words = sum(len(trial.words) for trial in study.trials(Phase.MAIN)[:6])
    qtbot.waitUntil(
        lambda: analysis.subtitle.text().startswith(f"{words} timed words"), timeout=PATIENCE
    )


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
    assert "Ben" in (folder / "decisions.csv").read_text(encoding="utf-8")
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
    view = shell.show_view("annotate")
    qtbot.waitUntil(lambda: view.presenter.context is not None)
    assert view.sheet.head.label == "clause 1"
    assert len(view.presenter.context.passages) in (2, 3)
    assert view.presenter.context.word_at(0, 0) is None
    with shell.store.read() as db:
        [text] = list_texts(db)
        assert len(sentences_after(db, text.id)) == 64


def test_two_experts_sittings_and_their_adjudication_become_the_gold(
    qtbot, shell, wizard, tmp_path
):
    for name, count in {"practice": 1, "main": 2, "extra": 0}.items():
        wizard.sentences.counts[name].setValue(count)
    click(qtbot, wizard, "Ask Two Experts…")
    choose_file(qtbot, shell, SAMPLE)
    choose_file(qtbot, shell, tmp_path / "experts.nuhara-study")
    qtbot.waitUntil(lambda: "enrol two experts" in wizard.message.text(), timeout=PATIENCE)
    planned = wizard.design
    wizard.done(0)
    proctor = shell.show_view("study").proctor
    study = proctor.study
    trials = study.trials(Phase.MAIN)
    for name in ("E1", "E2"):
        with pytest.raises(NuharaError, match="needs 2 experts"):
            import_expert_answers(shell.editor, study.store.path)
        course = go_until(study, enrol(study, name), at_main(0))
        for trial in trials:
            analyzer, options = course.aids(trial)
            assert analyzer is None
            sheet = Worksheet(course.editor, trial.head, options)
            sheet.shown()
            for at in range(len(trial.words)):
                differs = (name, trial.number, at) == ("E2", 1, 0)
                sheet.choose("category", "idiom" if differs else "adverb")
                sheet.choose("headword", "ܒ")
                sheet.accept_word()
            assert sheet.commit()
    proctor.refresh()
    click(qtbot, proctor.view, "Adjudicate")
    assert "differ on 1." in open_dialog(qtbot).words.text()
    answer_dialog(qtbot, "OK")
    queue = shell.show_view("team").dispute_queue
    qtbot.waitUntil(lambda: len(queue.items) == 1, timeout=PATIENCE)
    assert queue.chooser.isVisible()
    queue.chooser.chosen.emit(1)
    assert import_expert_answers(shell.editor, study.store.path)[1:] == (1, 0)

    import_documents(shell.editor, read_documents(SAMPLE), annotator=GOLD)
    chosen, _ = choose(replace(planned, gold=shell.store.path), study.scheme)
    found = {item.label: item for _, item in chosen}
    assert {label: (item.before, item.after) for label, item in found.items()} == {
        each.label: (each.before, each.after) for each in trials
    }
    assert found["clause 2"].gold[0]["category"] == "idiom"


def test_a_path_can_be_typed(qtbot, wizard, tmp_path):
    page = wizard.sentences
    retype(qtbot, page.training.field, f'"{tmp_path / "a.tsv"}"; {tmp_path / "b.tsv"}')
    assert wizard.design.training == (tmp_path / "a.tsv", tmp_path / "b.tsv")
    retype(qtbot, page.gold.field, str(SAMPLE))
    qtbot.keyClick(page.gold.field, Qt.Key_Return)
    qtbot.waitUntil(lambda: "30 main sentences" in page.summary.text(), timeout=PATIENCE)


def test_analysis_asks_for_a_locked_studys_passphrase_under_any_name(qtbot, shell, study, tmp_path):
    set_passphrase(study, PASSPHRASE)
    study.store.save_copy(renamed := tmp_path / "renamed.csv")
    view = shell.show_view("analysis")
    earlier = next(each for each in view.menu.actions() if "Earlier Round" in each.text())
    for ask in (earlier.trigger, lambda: click(qtbot, view, "Open…")):
        ask()
        choose_file(qtbot, shell, renamed)
        answer_dialog(qtbot, "Unlock", "guess")
        answer_dialog(qtbot, "Cancel")
    assert view.sources.findData(str(renamed)) < 0
    click(qtbot, view, "Open…")
    choose_file(qtbot, shell, renamed)
    answer_dialog(qtbot, "Unlock", PASSPHRASE)
    assert view.location == str(renamed)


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

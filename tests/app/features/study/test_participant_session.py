import shutil
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from nuhara.app.features.study.start_session import seat
from nuhara.study.participants.answers import answers_of
from nuhara.study.participants.packets import export_packet, import_packet
from nuhara.study.participants.passphrase import set_passphrase
from nuhara.study.participants.roster import enrol, list_participants
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.reports.methods import methods_summary
from nuhara.study.reports.overview import conduct_in
from nuhara.study.session.progress import did_not_pass
from nuhara.study.timing.rows import rows_of
from tests.app.features.study.participant import PASSPHRASE, Participant, answer_dialog, click
from tests.study.builders import at_main, go_until


def try_each_control(user):
    """What each lesson asks for."""

    def take_link():
        user.press("Tab")
        user.click_value("category", "pronoun")
        user.press("Ctrl+L")

    def type_headword(*keys):
        user.click(user.lens.form.rows["headword"].edit)
        user.type("b")
        user.press(*keys)

    return {
        "moving": lambda: (user.press("Ctrl+Left"), user.click_word(0, 2)),
        "segmentation": lambda: (user.press("Shift+Left"), user.click_cut(2, Qt.RightButton)),
        "category": lambda: (
            user.press("Tab", "I", "Tab", "Up"),
            user.click_value("category", "adverb"),
        ),
        "tags": lambda: user.press("Tab", "Tab", "Right", "Tab", "Ctrl+T"),
        "headword": lambda: type_headword("Tab"),
        "keyboard": lambda: type_headword("Esc"),
        "links": take_link,
        "reset": lambda: user.press("Ctrl+Return", "Ctrl+Right", "Ctrl+R"),
        "pause": lambda: user.press("Ctrl+P", "Ctrl+P"),
        "commit": lambda: user.press(*["Ctrl+Return"] * 5, "Ctrl+Alt+Return"),
    }


def test_a_participant_goes_from_the_agreement_to_the_exit_survey(qtbot, shell, demo):
    studies = shell.show_view("study")
    click(qtbot, studies, "Try the Demo")
    proctor_view, study = studies.proctor.view, studies.proctor.study
    click(qtbot, proctor_view, "Enrol…")
    answer_dialog(qtbot, "Enrol")
    click(qtbot, proctor_view, "Seat Here")
    answer_dialog(qtbot, "Set Passphrase", PASSPHRASE, PASSPHRASE)
    person = Participant(qtbot, shell)
    assert person.stage.isFullScreen()
    assert not shell.window.isVisible()
    for text in ("Continue", "Continue", "I agree", "Continue"):
        person.click(text)

    assert person.stage.page.content.cards["language"].fault.isVisible()
    person.tick("language", "Another")
    person.write("other_language", "Mandaic")
    assert answers_of(study, "P01", "entrance")["other_language"] == "Mandaic"
    person.click("Continue")

    taught = []
    while lesson := person.step.lesson:
        assert not person.stage.lesson.next.isEnabled()
        try_each_control(person.user)[lesson.name]()
        person.click("Next  F2")
        taught.append(lesson.name)
    assert len(taught) == 10
    person.click("Continue")
    person.click("Continue")

    practice = person.step.trial
    assert person.user.sheet.current.suggestion is None
    # In the demo, someone who knows no Syriac passes with any headwords.
    guesses = [each.replace({"headword": "ܒ"}) for each in practice.gold]
    person.annotate([*guesses[:-1], guesses[-1].replace({"prefix": "", "stem": "ܒܚܕܘܬܐ"})])
    assert "Segmentation" in person.stage.page.content.toPlainText()
    person.click("Try again")
    person.user.press("Ctrl+Left", "Ctrl+Left")
    person.user.click_cut(1, Qt.RightButton)
    person.user.press("Ctrl+Alt+Return", wait=False)
    assert person.stage.page.heading.text() == "0 of 3 wholly right"
    person.click("Continue")
    person.click("Continue")

    person.click("Reference sheet  F1")
    assert person.stage.reference.isVisible()
    person.user.press("Ctrl+P")
    assert not person.user.lens.context.isVisible()
    assert not person.stage.reference.isVisible()
    person.user.press("Ctrl+P")
    for number, trial in enumerate(study.trials(Phase.MAIN), 1):
        assert person.stage.count.text() == f"Sentence {number} of 3"
        person.annotate(trial.gold)

    person.tick("own_accuracy", "5")
    person.tick("suggestions", "4")
    person.click("Continue")
    person.click("Annotate another")
    person.annotate(person.step.trial.gold)
    person.stage.close()
    refused = answer_dialog(qtbot, "Unlock", "guess")
    assert "not the passphrase" in refused.fault.text()
    assert person.stage.isVisible()
    answer_dialog(qtbot, "Unlock", PASSPHRASE)

    assert shell.window.isVisible()
    [row] = proctor_view.people.texts()
    assert row[:6] == ["P01", "Counted", "1", "Finished", "3 of 3", "Here"]
    assert [row[1] for row in proctor_view.answers.texts()] == ["Another", "Mandaic", "5", "4"]
    rows = rows_of(study, ["main"])
    assert {row.condition for row in rows} == set(map(str, study.design.conditions))
    assert len(rows) == sum(len(each.words) for each in study.trials(Phase.MAIN))
    assert all(row.accuracy == 1 and row.seconds > 0 and row.keys for row in rows)
    assert not any(row.interrupted or row.away_seconds for row in rows)
    assert rows[0].paused_seconds > 0
    assert not any(row.corrected for row in rows if row.condition == "100")
    assert len(rows_of(study, ["extra"])) == len(study.trials(Phase.EXTRA)[0].words)


def test_keys_alone_skip_a_lesson_scroll_the_reference_and_leave(qtbot, shell, study):
    set_passphrase(study, PASSPHRASE)
    go_until(study, enrol(study, "Ana"), lambda step: step.lesson)
    seat(shell, study.store.path, "Ana")
    person = Participant(qtbot, shell)
    for key in (Qt.Key_F3, Qt.Key_F1):
        qtbot.keyClick(QApplication.focusWidget(), key)
    qtbot.waitUntil(lambda: person.stage.count.text().startswith("Step 2 of"))
    bar = person.stage.reference.prose.verticalScrollBar()
    qtbot.waitUntil(lambda: bar.maximum() > 0)
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key_PageDown, Qt.AltModifier)
    assert bar.value() > 0
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key_F4)
    answer_dialog(qtbot, "Unlock", PASSPHRASE)
    assert shell.window.isVisible()


def test_leaving_in_mid_sentence_keeps_the_draft_and_the_condition(qtbot, shell, study):
    set_passphrase(study, PASSPHRASE)
    go_until(study, enrol(study, "Ana"), at_main(3))
    seat(shell, study.store.path, "Ana")
    person = Participant(qtbot, shell)
    person.click("I am ready")
    options = person.user.sheet.options
    person.user.press("Tab", "I", "Tab")
    person.click("Leave…  F4")
    assert not person.session.view.lens.context.isVisible()
    answer_dialog(qtbot, "Unlock", PASSPHRASE)

    seat(shell, study.store.path, "Ana")
    person = Participant(qtbot, shell)
    assert person.stage.count.text() == "Sentence 4 of 20"
    assert person.session.view.sheet is None
    person.click("I am ready")
    assert person.user.sheet.options == options
    assert person.user.sheet.current.values["category"] == "idiom"
    person.session.end()


def test_the_practice_sentence_is_gone_while_the_first_main_one_is_awaited(qtbot, shell, study):
    first, people = study.trials(Phase.MAIN)[0], [enrol(study, name) for name in ("Ana", "Ben")]
    [helped] = [each for each in people if study.condition(each.seat, first).level]
    go_until(study, helped, lambda step: step.trial == study.trials(Phase.PRACTICE)[-1])
    seat(shell, study.store.path, helped.author)
    person = Participant(qtbot, shell)
    person.click("I am ready")
    person.annotate(person.step.trial.gold)
    person.click("Continue")
    view = person.session.view
    # With no turn of the event loop, the suggestions cannot have arrived.
    person.stage.page.buttons["Continue"].click()
    assert not view.lens.context.visible_words()
    assert not any(row.isVisible() for row in view.lens.form.rows.values())
    person.annotate(first.gold)
    assert person.stage.count.text() == "Sentence 2 of 20"
    person.session.end()


def test_the_third_failed_practice_offers_a_way_out_which_is_recorded(qtbot, shell, study):
    check = study.trials(Phase.PRACTICE)[-1]
    go_until(study, enrol(study, "Ana"), lambda step: step.trial == check)
    seat(shell, study.store.path, "Ana")
    person = Participant(qtbot, shell)
    person.click("I am ready")
    chips = (row := person.user.lens.form.rows["category"]).chips(300)
    assert not row.state.is_current
    assert {each.value for each in chips} >= set(study.scheme["category"].values)
    assert all(each.rect.right() <= 300 for each in chips)
    person.user.press("Tab", "I", "Tab", *["Ctrl+Return"] * len(check.words))
    for _ in range(2):
        person.user.press("Ctrl+Alt+Return", wait=False)
        assert list(person.stage.page.buttons) == ["Try again"]
        person.click("Try again")
        assert person.user.sheet.current.values["category"] == "idiom"
        assert "Words to correct: 1" in person.user.lens.status.text()
    person.user.press("Ctrl+Alt+Return", wait=False)
    assert did_not_pass(study) == set()
    person.click("Go on without passing")
    assert person.step.name == "main"
    person.session.end()
    assert did_not_pass(study) == {"Ana"}
    assert conduct_in(study.store.path)["Ana"].cells()[-1] == "⚠ 3, failed"
    assert "as 1 of those counted did" in methods_summary(study)
    assert all(row.keys for row in rows_of(study, ["practice"]) if row.sentence == check.label)


def test_no_lesson_scrolls_and_a_surveys_error_is_in_sight(qtbot, shell, study):
    go_until(study, enrol(study, "Ana"), lambda step: step.name == "entrance")
    seat(shell, study.store.path, "Ana")
    person = Participant(qtbot, shell)
    for question in study.design.surveys["entrance"]:
        card = (form := person.stage.page.content).cards[question.id]
        if question.required and card.isVisible():
            form.verticalScrollBar().setValue(0)
            person.click("Continue")
            qtbot.waitUntil(lambda f=card.fault: f.visibleRegion().boundingRect() == f.rect())
            person.tick(question.id, question.answers[0])
    person.click("Continue")
    while person.step.lesson:
        person.user.wait()
        qtbot.waitUntil(lambda: person.stage.lesson.prose.verticalScrollBar().maximum() == 0)
        person.click("Skip  F3")
    person.session.end()


def test_declining_removes_even_the_enrolment(qtbot, shell, study):
    enrol(study, "Ana")
    seat(shell, study.store.path, "Ana")
    person = Participant(qtbot, shell)
    for text in ("Continue", "Continue", "I decline"):
        person.click(text)
    answer_dialog(qtbot, "Decline")
    assert person.stage.page.heading.text() == "Nothing was stored"
    assert list_participants(study) == []
    person.session.end()


def test_a_packet_opens_from_the_command_line_and_needs_no_passphrase(
    qtbot, open_shell, study, tmp_path
):
    set_passphrase(study, PASSPHRASE)
    enrol(study, "Far")
    export_packet(study, "Far", packet := tmp_path / "far.nuhara-packet")
    shell = open_shell(packet)
    person = Participant(qtbot, shell)
    for text in ("Continue", "Continue", "I agree"):
        person.click(text)
    person.tick("language", "Turoyo")
    person.click("Leave…  F4")
    sent = Path(shutil.copy(packet, tmp_path / "sent"))  # while "Your work is saved" shows
    answer_dialog(qtbot, "Leave")
    assert shell.window.isVisible()
    assert [each.name for each in tmp_path.glob("far.*")] == [packet.name]
    assert import_packet(study, sent) == ("Far", True)
    assert answers_of(study, "Far", "entrance") == {"language": "Turoyo"}

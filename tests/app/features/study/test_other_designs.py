"""Aids and tasks that the published design lacks, at the participant's window."""

import pytest
from PySide6.QtWidgets import QApplication

from nuhara.app.features.study.start_session import seat
from nuhara.corpus.worksheet import MEANING
from nuhara.morph.letter_marks import unpointed
from nuhara.morph.scheme_file import find_scheme
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.create import create_study
from nuhara.study.reports.methods import methods_summary
from nuhara.study.session.steps import Screen
from nuhara.study.study import Study
from nuhara.study.timing.rows import rows_of
from nuhara.ui.annotate.key_bindings import Command
from nuhara.ui.annotate.vowel_display import suggested_vowels, transliteration
from nuhara.ui.widgets.dialogs import Dialog
from tests.app.features.study.participant import Participant
from tests.study.builders import (
    SAMPLE,
    at_main,
    design,
    go_until,
    made_up_sentences,
    one_word_twice,
)

AIDED = "60+ranked+confidence+learning"


def test_each_aid_appears_under_its_own_condition_only(qtbot, shell, tmp_path):
    create_study(path := tmp_path / "s", design("60", AIDED, practice=1, main=2, extra=0))
    with Study.open(path) as study:
        go_until(study, enrol(study, "Ana"), at_main(0))
        seat(shell, path, "Ana")
        person = Participant(qtbot, shell)
        person.click("I am ready")
        for _ in range(2):
            user, trial = person.user, person.step.trial
            is_aided = str(person.session.course.condition(trial)) == AIDED
            words = range(len(trial.words))
            assert user.lens.ranked.isVisible() == is_aided
            assert user.lens.buttons[Command.NEXT_DOUBT].isVisible() == is_aided
            assert any(map(user.sheet.is_doubtful, words)) == is_aided
            for index in words:
                user.press("1")
                assert user.sheet.drafts[index].decided == is_aided
                if not is_aided:
                    user.press("Ctrl+Return")
            user.press("Ctrl+Alt+Return", wait=False)
        assert person.step.screen is Screen.SURVEY
        person.session.end()
        rows = rows_of(study, ["main"])
    assert {row.condition for row in rows} == {"60", AIDED}
    assert all(row.seconds > 0 for row in rows)


def test_learning_suggests_the_participants_own_earlier_answer(qtbot, shell, tmp_path):
    create_study(path := tmp_path / "s", one_word_twice("57+learning", tmp_path))
    with Study.open(path) as study:
        go_until(study, enrol(study, "Ana"), at_main(0))
    seat(shell, path, "Ana")
    person = Participant(qtbot, shell)
    person.click("I am ready")
    person.user.press("Tab", "I", "Tab", "Ctrl+Return")
    person.user.press("Ctrl+Alt+Return", wait=False)
    assert person.step.trial.label == "b"
    assert person.user.sheet.current.values["category"] == "idiom"
    person.session.end()


@pytest.mark.parametrize("name", ["english-pos", "named-entities", "sentiment"])
def test_a_study_of_another_task_runs_from_training_to_timings(qtbot, shell, tmp_path, name):
    scheme, table = find_scheme(name), tmp_path / "gold.tsv"
    table.write_text("\n".join(made_up_sentences(scheme)))
    sizes = {"practice": 0, "main": 2, "extra": 0}
    create_study(
        path := tmp_path / "s", design(scheme=name, gold=table, training=(table,), **sizes)
    )
    with Study.open(path) as study:
        go_until(study, enrol(study, "Ana"), lambda step: step.lesson)
        seat(shell, path, "Ana")
        person = Participant(qtbot, shell)
        taught = []
        while lesson := person.step.lesson:
            person.user.wait()
            taught.append(lesson.name)
            person.click("Skip  F3")
        assert ("span" in taught) == (scheme.target == "span")
        assert not {"segmentation", "keyboard"} & set(taught)
        while person.step.screen is Screen.TEXT:
            person.click("Continue")
        for _ in range(2):
            user = person.user
            for _ in range(len(user.sheet.drafts.open)):
                if scheme.target != "span" and not user.sheet.options.suggestions:
                    user.type(scheme.fields[0].values[0])
                user.press("Ctrl+Return")
            user.press("Ctrl+Alt+Return", wait=False)
        assert person.step.screen is Screen.SURVEY
        person.session.end()
        rows = rows_of(study, ["main"])
    assert {row.condition for row in rows} == {"none", "100"}
    assert all(row.accuracy == 1 for row in rows if row.condition == "100")


def test_the_published_lens_has_no_aid_to_reading_and_vowels_follow_their_condition(
    qtbot, shell, tmp_path
):
    """Whatever this computer's own lens is set to show."""
    (gold := tmp_path / "gold.tsv").write_text(unpointed(SAMPLE.read_text("utf-8")), "utf-8")
    chosen = design("100", "100+vowels", gold=gold, practice=0, main=2, extra=0)
    create_study(path := tmp_path / "s", chosen)
    with Study.open(path) as study:
        go_until(study, enrol(study, "Ana"), at_main(0))
        seat(shell, path, "Ana")
        person, seen = Participant(qtbot, shell), {}
        person.click("I am ready")
        for _ in range(2):
            user, trial = person.user, person.step.trial
            condition, lens = str(person.session.course.condition(trial)), user.lens
            for setting in (suggested_vowels(), transliteration()):
                setting.set_shown(condition == "100")
            context = user.view.presenter.context
            passage = context.passages[context.current]
            seen[condition] = any(cell.pointed not in ("", cell.form) for cell in passage.cells)
            assert passage.flow is None
            assert all(len(cell.lines) == 1 and not cell.lines[0].meaning for cell in passage.cells)
            assert not any(w.isVisible() for w in (lens.reference, lens.ranked, lens.vowels_button))
            assert MEANING not in user.sheet.rows()
            user.press("Shift+F7", "F6", "F9")
            assert not lens.window().findChildren(Dialog)
            assert lens.isAncestorOf(QApplication.focusWidget())
            user.press(*["Ctrl+Return"] * len(trial.words))
            user.press("Ctrl+Alt+Return", wait=False)
        person.session.end()
        assert {row.condition for row in rows_of(study, ["main"])} == set(seen)
        assert "+vowels showed words with the vowels" in methods_summary(study)
    for setting in (suggested_vowels(), transliteration()):
        setting.set_shown(False)
    assert seen == {"100": False, "100+vowels": True}

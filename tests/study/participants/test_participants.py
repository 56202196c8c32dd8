import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.sections import analyse
from nuhara.corpus.store.backups import back_up, backups_of
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.worksheet import Worksheet
from nuhara.errors import NuharaError
from nuhara.places import data_folder
from nuhara.study.cached_results import results_folder
from nuhara.study.participants.erasure import erase
from nuhara.study.participants.packets import export_packet, import_packet, owner_of
from nuhara.study.participants.passphrase import has_passphrase, is_passphrase, set_passphrase
from nuhara.study.participants.roster import (
    ParticipantStatus,
    balance,
    enrol,
    free_pseudonym,
    list_participants,
    set_status,
)
from nuhara.study.preparation.create import create_study
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.reports.methods import methods_summary
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.session.steps import Screen
from nuhara.study.study import PACKET, Study
from nuhara.study.timing.rows import rows_of
from tests.study.builders import at_end, at_main, design, go_until

SECRETS = ("Zenobia", "Palmyra", "ܙܢܘܒܝܐ")


def contents(study):
    with study.store.read() as db:
        dump = db.connection.driver_connection.iterdump()
        return sorted(line for line in dump if not line.startswith('INSERT INTO "revisions"'))


def traces(folder):
    files = []
    for path in Path(folder).rglob("*"):
        # Windows lets nobody read a lock, or the index of SQLite's log. Neither holds any text.
        if path.is_dir() or path.name.endswith((".lock", "-shm")):
            continue
        with suppress(FileNotFoundError):  # A save's draft comes and goes.
            files.append(path.read_bytes())
    return {secret for secret in SECRETS if any(secret.encode() in each for each in files)}


def leave_secrets(study):
    course = go_until(study, enrol(study, "Zenobia"), at_main(2))
    course.save_answers("entrance", {"country": "Palmyra"})
    sheet = Worksheet(course.editor, course.step.trial.head)
    sheet.shown()
    sheet.choose("headword", "ܙܢܘܒܝܐ")
    sheet.reset()


def test_a_withdrawal_and_a_pilot_count_for_nothing_and_vacate_their_order(study):
    first, second = enrol(study, "A"), enrol(study, "B")
    pilot = enrol(study, "pilot", pilot=True)
    for person in (first, second, pilot):
        go_until(study, person, at_main(2))
    set_status(study, "A", ParticipantStatus.WITHDRAWN)
    assert [sum(column) for column in zip(*balance(study).values(), strict=True)] == [2, 20]
    assert {row.annotator for row in rows_of(study, ["main"])} == {"B"}
    assert {row.phase for row in rows_of(study, None)} == {"practice", "main", "pilot", "withdrawn"}

    assert enrol(study, "C").seat == first.seat
    assert enrol(study, "D").seat == pilot.seat
    set_status(study, "A", ParticipantStatus.COUNTED)
    again = list_participants(study)[0]
    assert again.seat not in (0, 1, 2)
    for trial in study.trials(Phase.MAIN):
        assert study.condition(again.seat, trial) == study.condition(first.seat, trial)


@pytest.mark.parametrize("pseudonym", ["", "  ", "ana", "Gold", "x" * 41, "a\0"])
def test_a_pseudonym_is_printable_and_unique(study, pseudonym):
    enrol(study, "Ana")
    with pytest.raises(NuharaError, match="pseudonym"):
        enrol(study, pseudonym)


def test_nothing_is_stored_before_agreeing_or_after_declining(study, tmp_path):
    empty = contents(study)
    course = ParticipantProgress(study, enrol(study, "Zenobia"))
    enrolled = contents(study)
    course.advance()
    course.advance()
    course.editor.flush()
    assert course.step.screen == "agreement"
    assert contents(study) == enrolled
    course.decline()
    assert contents(study) == empty
    assert traces(tmp_path) == traces(data_folder()) == set()


def test_after_agreeing_every_step_resumes_from_the_disk_alone(study):
    person, seen = enrol(study, "Ana"), []

    def note(step):
        if step.stage != "Welcome":
            with Study.open(study.store.path) as reopened:
                assert ParticipantProgress(reopened, person).step == step
        seen.append(step.screen)
        return at_end(step)

    go_until(study, person, note)
    assert set(seen) == set(Screen)


def test_erasing_leaves_no_trace_in_the_file_its_log_or_its_backups(study, tmp_path):
    go_until(study, enrol(study, "Ana"), at_main(2))
    without = contents(study)
    leave_secrets(study)
    backup = back_up(study.store)
    study.store.save()
    places = (tmp_path, backup.parent, study.store.file.database.parent)
    assert [traces(each) for each in places] == [set(SECRETS)] * 3
    erase(study, ["Zenobia"])
    assert traces(tmp_path) == traces(data_folder()) == set()
    assert backups_of(study.store.path) == []
    assert [line for line in contents(study) if "'erased." not in line] == without
    assert check_project(study.store) == []


def test_an_erased_pseudonym_is_not_offered_again_and_the_methods_count_it(study):
    for name in ("P01", "P02", "P07"):
        enrol(study, name)
    erase(study, ["P02", "P07"])
    assert free_pseudonym(study) == "P08"
    assert not any("P07" in line or "P02" in line for line in contents(study))
    erase(study, ["P01"])
    enrol(study, free_pseudonym(study, "simulated-"), simulated=True)
    erase(study, [list_participants(study)[0].author])
    assert free_pseudonym(study) == "P08"
    assert "Erased: 3." in methods_summary(study)


@pytest.mark.parametrize("left_out", [["entrance"], ["exit"], ["entrance", "exit"], []])
def test_the_texts_promise_only_the_surveys_that_there_are(tmp_path, left_out):
    create_study(tmp_path / "s", design(main=2, surveys=dict.fromkeys(left_out, ())))
    with Study.open(tmp_path / "s") as study:
        course = ParticipantProgress(study, enrol(study, "Ana"))
        roadmap, agreement = course.text("roadmap"), course.text("agreement")
    assert ("background" in roadmap) == ("entrance" not in left_out)
    assert ("How it went" in roadmap) == ("exit" not in left_out)
    assert (
        re.findall(r"\w+ surveys?", agreement) == [["2 surveys"], ["1 survey"], []][len(left_out)]
    )
    assert "$" not in roadmap + agreement


def test_erasing_empties_the_cached_analyses(study):
    go_until(study, enrol(study, "Zenobia"), at_main(3))
    analyse(Timings(rows_of(study, ["main"])), "additive")
    assert traces(results_folder()) == {"Zenobia"}
    erase(study, ["Zenobia"])
    assert not traces(results_folder())


def test_a_packet_holds_nothing_of_others_nor_answers_that_it_does_not_show(study, tmp_path):
    leave_secrets(study)
    set_passphrase(study, "open sesame")
    person = enrol(study, "Far")
    (post := tmp_path / "post").mkdir()
    export_packet(study, "Far", post / "far.nuhara-packet")
    assert [each.name for each in post.iterdir()] == ["far.nuhara-packet"]
    assert not traces(post)
    with Study.open(post / "far.nuhara-packet", PACKET) as packet:
        assert not has_passphrase(packet)
        for ours, theirs in zip(study.trials(Phase.MAIN), packet.trials(Phase.MAIN), strict=True):
            condition = study.condition(person.seat, ours)
            assert packet.condition(owner_of(packet).seat, theirs) == condition
            assert theirs.gold == (ours.gold if condition.level == 100 else ())


def work_in(path, sentences):
    """The dry run's participant needs answers, which a real one has in their head."""
    with Study.open(path, PACKET) as packet, Study.open(path.with_name("study.nuhara-study")) as s:
        packet.all_trials = s.all_trials
        go_until(packet, owner_of(packet), at_main(sentences))
        return rows_of(packet, None)


def test_a_returned_packet_imports_once_and_an_older_one_undoes_nothing(study, tmp_path):
    enrol(study, "Far")
    packet = tmp_path / "far.nuhara-packet"
    export_packet(study, "Far", packet)
    work_in(packet, 1)
    older = Path(shutil.copy(packet, tmp_path / "older.nuhara-packet"))
    assert import_packet(study, older) == ("Far", True)
    rows = work_in(packet, 3)
    assert import_packet(study, packet) == ("Far", True)
    assert rows_of(study, None) == rows
    imported = contents(study)
    assert import_packet(study, packet) == import_packet(study, older) == ("Far", False)
    assert contents(study) == imported
    assert check_project(study.store) == []

    work_in(older, 2)
    with pytest.raises(NuharaError, match="two copies"):
        import_packet(study, older)
    assert contents(study) == imported


def test_a_packet_of_someone_erased_or_of_another_study_is_refused(study, tmp_path):
    enrol(study, "Far")
    packet = tmp_path / "far.nuhara-packet"
    export_packet(study, "Far", packet)
    with pytest.raises(NuharaError, match="exists"):
        export_packet(study, "Far", packet)
    erase(study, ["Far"])
    enrol(study, "Far")
    with pytest.raises(NuharaError, match="erased"):
        import_packet(study, packet)
    create_study(tmp_path / "other", design(main=2))
    with Study.open(tmp_path / "other") as other, pytest.raises(NuharaError, match="another study"):
        import_packet(other, packet)


def test_the_passphrase_is_kept_only_as_a_hash(study, tmp_path):
    assert not is_passphrase(study, "")
    with pytest.raises(NuharaError, match="too short"):
        set_passphrase(study, "abc")
    set_passphrase(study, "Palmyra")
    assert (is_passphrase(study, "Palmyra"), is_passphrase(study, "palmyra")) == (True, False)
    assert traces(tmp_path) == traces(data_folder()) == set()


@pytest.mark.parametrize("name", ["Gold", "SEDRA"])
def test_nobody_is_enrolled_under_a_name_whose_answers_others_would_see(study, name):
    with pytest.raises(NuharaError, match="is taken"):
        enrol(study, name)

"""A damaged file is named with its own cure, and no other file is blamed or changed."""

import random
import shutil

import pytest
from sqlalchemy import text

from nuhara.corpus.store.backups import back_up
from nuhara.corpus.store.errors import DamagedProjectError
from nuhara.errors import NuharaError
from nuhara.study.participants.packets import export_packet, import_packet
from nuhara.study.participants.roster import enrol
from nuhara.study.study import Study
from tests.app.features.study.participant import click, open_dialog
from tests.app.harness import action, choose_file
from tests.study.participants.test_participants import contents, work_in

PAGE = 4096
SEND_AGAIN = "bad.nuhara-packet is damaged, or is not a packet. Ask for it to be sent again."


@pytest.fixture
def packet(study, tmp_path):
    enrol(study, "Far")
    export_packet(study, "Far", path := tmp_path / "far.nuhara-packet")
    work_in(path, 1)
    return path


def damaged(whole):
    chance = random.Random(3)
    for length in (0, 20, *chance.sample(range(len(whole) - PAGE), 4)):
        yield whole[:length]
    for at in (0, *chance.sample(range(0, len(whole), PAGE), 12)):
        yield whole[:at] + b"\xff" * PAGE + whole[at + PAGE :]
    yield whole.replace(b"word_accepted", b"word_accepte\xff")
    yield whole.replace(b'{"values":', b'{"values"!')
    yield whole.replace(b'"category":"noun"', b'"category":"noum"')
    yield whole.replace(b"[[field]]", b"[[field]!")


def test_a_damaged_packet_is_named_and_changes_nothing(study, packet, tmp_path):
    before = contents(study)
    for number, content in enumerate(damaged(packet.read_bytes())):
        (folder := tmp_path / str(number)).mkdir()
        (bad := folder / "bad.nuhara-packet").write_bytes(content)
        with pytest.raises(NuharaError) as refusal:
            import_packet(study, bad)
        assert str(refusal.value) == SEND_AGAIN
    assert contents(study) == before


def test_the_desk_imports_the_whole_packets_among_damaged_ones(qtbot, shell, study, packet):
    bad = packet.with_stem("bad")
    bad.write_bytes(packet.read_bytes().replace(b"word_accepted", b"word_accepte\xff"))
    studies = shell.show_view("study")
    studies.open_study(study.store.path)
    for path, words in ((bad, SEND_AGAIN), (packet, "Far, in far.nuhara-packet: imported.")):
        click(qtbot, studies.proctor.view, "Import Packets…")
        choose_file(qtbot, shell, path)
        told = open_dialog(qtbot)
        assert told.words.text() == words
        told.accept()


def test_a_participant_is_not_offered_their_projects_backup(qtbot, shell, packet):
    back_up(shell.store)
    (bad := packet.with_stem("bad")).write_bytes(packet.read_bytes()[:50_000])
    with qtbot.captureExceptions() as raised:
        action(shell, "Take Part in a Study…").trigger()
        choose_file(qtbot, shell, bad)
    shell.report(raised[0][1])
    assert open_dialog(qtbot).words.text() == SEND_AGAIN


def test_damage_found_in_an_open_study_does_not_offer_the_projects_backup(qtbot, shell, study):
    def damage_of(store):
        garbled = text("SELECT CAST(x'ff' AS TEXT)")
        with pytest.raises(DamagedProjectError) as raised, store.read() as db:
            db.scalar(garbled)
        return raised.value

    back_up(shell.store)
    for store, is_offered in ((study.store, False), (shell.store, True)):
        shell.report(damage_of(store))
        told = open_dialog(qtbot)
        assert (told.heading.text() == "Open the latest backup?") is is_offered
        told.reject()


def test_a_damaged_study_names_its_own_backup(plain_file, tmp_path):
    path = tmp_path / "bad.nuhara-study"
    with Study.open(shutil.copy(plain_file, path)) as study:
        backup = back_up(study.store)
    path.write_bytes(path.read_bytes()[:50_000])
    with pytest.raises(NuharaError, match=r"bad\.nuhara-study is damaged") as refusal:
        Study.open(path)
    assert str(backup) in str(refusal.value)
    Study.open(shutil.copy(backup, tmp_path / "restored.nuhara-study")).close()

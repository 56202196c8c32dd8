import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import keyring
import psycopg
import pytest
from keyring.backend import KeyringBackend

from nuhara.app.cli import main
from nuhara.corpus.editing import structure
from nuhara.corpus.editing.text_metadata import edit_metadata
from nuhara.corpus.editor import Editor
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import WordGloss
from nuhara.corpus.store.errors import SignInError
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.server.address import ServerAddress
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.adjudication import settle
from nuhara.corpus.team.people import admit_person, dismiss_person, list_people
from nuhara.errors import NuharaError
from nuhara.places import data_folder
from tests.corpus.formats.samples import tei
from tests.corpus.store.builders import decided, document, stored_sentences, stored_words
from tests.postgres import PASSWORD


def test_a_project_moves_to_a_server_and_back_whole(postgres, tmp_path):
    start, end = tmp_path / "start.nuhara", tmp_path / "end.nuhara"
    with Store.create(start) as store:
        editor = Editor(store, "Mary")
        import_documents(editor, [document(annotator="John")])
        editor.annotate("Accept", {stored_words(start)[0].id: decided("ܐܡܪ")})
    url = postgres.url(postgres.new_database())
    assert main(["project", "move", str(start), url]) == 0
    assert main(["project", "move", str(start), url]) == 1
    assert main(["project", "check", url]) == 0
    assert main(["project", "move", url, str(end)]) == 0
    assert stored_sentences(start) == stored_sentences(url) == stored_sentences(end)
    with Store.open(end) as store:
        assert Editor(store, "Mary").undo_label() == "Accept"


def test_people_work_as_their_roles(team):
    team.john.annotate("Accept", {team.ids[0]: decided("ܐܡܪ")}, commit=team.ids[0])
    structure.split_sentence(team.john, team.ids[1])
    assert team.john.undo()
    assert stored_words(team.url("anna"))[0].annotation_by("john")
    assert list_people(team.lead.store) == ["anna", "john"]
    dismiss_person(team.lead.store, "anna")
    with pytest.raises(NuharaError, match="Ask the project's lead"):
        Store.open(team.url("anna"))


def test_admitting_without_a_terminal_takes_the_password_from_standard_input(team):
    def admit(given):
        command = [sys.executable, "-m", "nuhara", "project", "admit", team.url("lead"), "ephrem"]
        return subprocess.run(
            command, input=given, capture_output=True, text=True, start_new_session=True
        )

    assert "nuhara: ephrem needs a password" in admit("").stderr
    assert admit(f"{PASSWORD}\n").returncode == 0
    assert stored_words(team.url("ephrem"))


def test_an_odd_name_is_only_a_name(team):
    name = 'ܝܘܚܢܢ "100%"; --'
    admit_person(team.lead.store, name, "it's 100%")
    assert name in list_people(team.lead.store)


def test_the_database_itself_guards_anothers_work(team):
    team.john.annotate("Accept", {team.ids[0]: decided("ܐܡܪ")})
    team.anna.annotate("Accept", {team.ids[1]: decided("ܡܠܟܐ")})
    before = stored_words(team.url("lead"))
    assert team.sql("anna", "UPDATE annotations SET status = 'draft' WHERE author = 'john'") == 0
    assert team.sql("anna", "DELETE FROM annotations WHERE author = 'john'") == 0
    for statement in (
        "UPDATE annotations SET author = 'john'",
        "TRUNCATE annotations",
        "UPDATE analyses SET content = '{}'",
        "DELETE FROM changes",
        "INSERT INTO assignments VALUES (1, 'anna', false)",
        """INSERT INTO changes SELECT id, 9, 'annotations', 1, '{"author": "john"}', NULL
        FROM gestures WHERE author = 'anna'""",
    ):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            team.sql("anna", statement)
    with pytest.raises(NuharaError, match="Only the lead"):
        settle(team.anna, {team.ids[0]: decided("ܐܡܪ")})
    assert stored_words(team.url("lead")) == before


def test_people_at_work_together_lose_no_write(team):
    def work(editor):
        for round_ in range(3):
            for word in team.ids:
                editor.annotate("Accept", {word: decided("ܐܒܓ"[round_])})
                structure.rename_text(editor, team.text_id, f"{editor.author} {word} {round_}")

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, (team.lead, team.john, team.anna)))
    stems = [a.analysis["stem"] for w in stored_words(team.url("lead")) for a in w.annotations]
    assert stems == ["ܓ"] * 27
    assert check_project(team.lead.store) == []


@pytest.mark.parametrize("named_by", ["project", "address"])
def test_work_done_while_the_server_is_away_is_saved_on_its_return(team, named_by):
    team.john.annotate("Accept", {team.ids[0]: decided("ܐܡܪ")})
    king = {team.ids[1]: WordGloss("king", "ܡܠܟܐ", typed=True)}
    team.server.stop()
    try:
        team.john.annotate("Accept", {team.ids[1]: decided("ܡܠܟܐ")}, glosses=king)
        team.john.annotate("Commit", {team.ids[2]: decided("ܠܗ")}, commit=team.ids[0])
        team.john.flush()
        assert team.john.unsent == 2
    finally:
        team.server.start()
    if named_by == "address":  # as the first release left it
        (waiting,) = data_folder().glob("unsent-*")
        waiting.rename(waiting.with_stem(f"unsent-{content_id(f'{team.john.store.name} john')}"))
    with Store.open(f"{team.url('john')}?sslmode=disable") as store:
        restarted = Editor(store, "john")
        restarted.flush()
        assert restarted.unsent == Editor(store, "john").unsent == 0
    first = stored_sentences(team.url("lead"))[0]
    assert [w.annotation_by("john").analysis["stem"] for w in first.words] == ["ܐܡܪ", "ܡܠܟܐ", "ܠܗ"]
    assert first.committed_by == {"john"}
    assert first.words[1].glosses == (("john", king[team.ids[1]]),)


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password


def test_a_password_goes_to_the_keyring_and_nowhere_else(team, capsys):
    address = team.john.store.location
    assert PASSWORD not in f"{address} {address!r} {team.john.store.name}"
    assert pickle.loads(pickle.dumps(address)).password == PASSWORD  # as a child process gets it
    with pytest.raises(SignInError):
        Store.open(str(address))
    assert main(["project", "check", team.url("nobody")]) == 1
    assert PASSWORD not in capsys.readouterr().err
    assert not address.remember_password()
    system = keyring.get_keyring()
    keyring.set_keyring(MemoryKeyring())
    try:
        assert ServerAddress.of(str(address), PASSWORD).remember_password()
        Store.open(str(address)).close()
    finally:
        keyring.set_keyring(system)
    saved = [path for path in Path(os.environ["NUHARA_HOME"]).rglob("*") if path.is_file()]
    assert not any(PASSWORD.encode() in path.read_bytes() for path in saved)


def test_an_annotator_is_told_whose_analyses_only_the_lead_may_import(team):
    published = [document(annotator="SEDRA")]
    with pytest.raises(NuharaError, match=r"analyses by SEDRA.*Ask the lead"):
        import_documents(team.john, published)
    assert not any(word.annotations for word in stored_words(team.url("lead")))
    import_documents(team.lead, published)
    assert import_documents(team.john, published).annotations == 0


def test_an_annotator_imports_an_edition_and_edits_its_details(team):
    edition = read_pasted(tei("<p>ܩܪܐ<note>Faded.</note></p>", "<author>Aba</author>"))
    edit_metadata(team.john, import_documents(team.john, edition).text_ids, {"date": "540"})
    *_, text = export_documents(team.lead.store)
    assert (text.metadata[:2], next(text.words()).apparatus) == (("Aba", "540"), ("Faded.",))

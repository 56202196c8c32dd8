"""Studies and projects, analysed as they stand."""

import json
import shutil

import pytest

from nuhara.app.cli import main
from nuhara.app.features.analysis.sources import load_source
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import SECOND, EventLog
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts, sentences_after
from nuhara.corpus.worksheet import Worksheet
from nuhara.study.participants.packets import export_packet
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.demo import SAMPLE
from tests.study.builders import plain_file, study  # noqa: F401


def analyze(capsys, source):
    capsys.readouterr()
    assert main(["analyze", str(source), "--json", "--sampler=numpy"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("more", [[], ["--all"]])
def test_a_dry_run_agrees_with_its_exported_table(capsys, plain_file, tmp_path, more):  # noqa: F811
    path, table = str(shutil.copy(plain_file, tmp_path / "s.nuhara-study")), tmp_path / "t.csv"
    assert main(["study", "simulate", path, "--participants", "3"]) == 0
    assert main(["study", "export", path, *more, "-o", str(table)]) == 0
    direct, exported = analyze(capsys, path), analyze(capsys, table)
    assert len(load_source(path, further=True).data) > direct["data"]["words"]
    assert exported["data"]["words"] == direct["data"]["words"]
    assert direct["simulated"]
    assert exported["simulated"]
    saving = direct["condition_vs_none"]["100"]
    assert saving["high"] < 0
    assert exported["condition_vs_none"]["100"]["mean"] == pytest.approx(saving["mean"], rel=0.01)


def test_a_report_is_titled_without_the_studys_folder(study):  # noqa: F811
    assert load_source(study.store.location).title == study.store.path.name


def test_a_packet_is_not_taken_for_everyday_work(capsys, study, tmp_path):  # noqa: F811
    export_packet(study, enrol(study, "Far").author, packet := tmp_path / "far.nuhara-packet")
    assert main(["analyze", str(packet)]) == 1
    assert "Import it into its study" in capsys.readouterr().err


def test_a_projects_log_forecasts_its_undecided_words(capsys, tmp_path):
    now, done = [0], 0
    with Store.create(project := tmp_path / "p.nuhara") as store:
        editor = Editor(store, "Ana", EventLog("Ana", lambda: now[0]))
        [text] = import_documents(editor, read_documents(SAMPLE), as_suggestions=True).text_ids
        with store.read() as db:
            heads, words = sentences_after(db, text, limit=8), list_texts(db)[0].words
        for head in heads:
            sheet = Worksheet(editor, head)
            sheet.shown()
            while sheet.drafts.open:
                done += 1
                now[0] += (3 + done % 3) * SECOND
                sheet.accept_word()
            sheet.leave()
        editor.flush()
    found = analyze(capsys, project)
    assert "not an experiment" in found["cautions"][0]
    assert (found["data"]["words"], found["forecast"]["words"]) == (done, words - done)
    hours = found["forecast"]["hours"]["recent work"]
    assert hours["low"] < 4 * (words - done) / 3600 < hours["mean"] < hours["high"]

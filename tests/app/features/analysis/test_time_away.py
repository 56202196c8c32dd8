"""The first release recorded no time away, and whatever uses its times says so."""

import csv
import json

import pytest

from nuhara.app.cli import main
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import SECOND, EventLog, Kind
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts, sentences_after
from nuhara.corpus.worksheet import Worksheet
from nuhara.study.participants.packets import import_packet
from nuhara.study.participants.roster import find_participant
from nuhara.study.reports.methods import methods_summary
from nuhara.study.study import Study
from nuhara.study.timing.rows import rows_of
from nuhara.study.timing_table import read_timings
from tests.app.harness import PATIENCE
from tests.safety.conftest import released  # noqa: F401
from tests.safety.test_released_files import FAR, PROJECT, STUDY
from tests.study.builders import at_end, go_until, plain_file, study  # noqa: F401

SAID = "Time away was not recorded"


@pytest.fixture
def old(released):  # noqa: F811
    return released


def cautions(capsys, source, *more):
    capsys.readouterr()
    assert main(["analyze", str(source), "--json", "--sampler=numpy", *more]) == 0
    return " ".join(json.loads(capsys.readouterr().out)["cautions"])


def export(source, table):
    assert main(["study", "export", str(source), "-o", str(table)]) == 0
    return list(csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines()))


def test_the_command_says_so_in_text_json_and_the_page(capsys, old):
    assert f"{SAID} for any" in cautions(capsys, old / STUDY, "-o", str(page := old / "r.html"))
    assert SAID in page.read_text(encoding="utf-8")
    assert main(["analyze", str(old / STUDY), "--sampler=numpy"]) == 0
    assert SAID in capsys.readouterr().out


def test_tables_say_so_whichever_version_exported_them(capsys, old):
    rows = export(old / STUDY, table := old / "new.csv")
    assert {(row["away_seconds"], row["away_recorded"]) for row in rows} == {("", "0")}
    assert SAID in cautions(capsys, table)
    rows = json.loads((old / "expected.json").read_text(encoding="utf-8"))["timings"]
    with (table := old / "old.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    assert SAID in cautions(capsys, table)


@pytest.mark.parametrize(
    ("columns", "cells", "wanted"),
    [
        ("", ["", ""], [False, False]),
        (",away_seconds", [",0", ",0"], [True, True]),
        (",away_seconds", [",0", ",4"], [False, False]),
        (",away_seconds,away_recorded", [",0,", ",4,1"], [True, False]),
        (",away_seconds,away_recorded", [",0,1", ",,0"], [False, True]),
    ],
    ids=["no such column", "the release's", "another program's", "pasted together", "mixed"],
)
def test_which_rows_of_a_table_include_time_away(tmp_path, columns, cells, wanted):
    lines = [f"annotator,sentence,position,condition,category,seconds{columns}"]
    lines += [f"Ana,1,{at},none,noun,3{each}" for at, each in enumerate(cells)]
    (path := tmp_path / "t.csv").write_text("\n".join(lines))
    assert [row.includes_away for row in read_timings(path)] == wanted


def test_a_packet_begun_with_the_release_is_marked_sentence_by_sentence(capsys, old):
    with Study.open(old / STUDY) as opened:
        assert f"{SAID} for any" in methods_summary(opened)
        import_packet(opened, old / FAR)
        go_until(opened, find_participant(opened, "Far"), at_end)
        own = [row for row in rows_of(opened, ["main"]) if row.annotator == "Far"]
        marks = {(row.sentence, row.includes_away, row.away_seconds): None for row in own}
        assert [each[1:] for each in marks] == [(True, None)] * 3 + [(False, 0)] * 5
        rows, methods = rows_of(opened, ["main", "extra"]), methods_summary(opened)
    assert "For the others it was recorded apart" in methods
    assert "Pauses, time in other windows" not in methods
    count = sum(row.includes_away for row in rows)
    assert f"{SAID} for {count} of the {len(rows)} timed words" in cautions(
        capsys, old / STUDY, "--further"
    )


def test_new_data_needs_no_caution(capsys, study, tmp_path):  # noqa: F811
    assert main(["study", "simulate", study.store.location, "--participants", "1"]) == 0
    rows = export(study.store.location, table := tmp_path / "t.csv")
    assert {(float(row["away_seconds"]), row["away_recorded"]) for row in rows} == {(0, "1")}
    assert SAID not in cautions(capsys, table) + cautions(capsys, study.store.location)
    assert "Pauses, time in other windows, and gaps" in methods_summary(study)


def test_a_round_from_the_release_says_so_as_a_prior(capsys, old):
    model, saved = "--model=additive", str(old / "round.json")
    assert main(["analyze", str(old / STUDY), model, "--save-posterior", saved]) == 0
    capsys.readouterr()
    assert main(["analyze", "--example", model, "--prior", saved, "--json"]) == 0
    assert SAID in json.loads(capsys.readouterr().out)["notes"][0]


class ReleasesLog(EventLog):
    def log(self, kind, *where, **detail):
        super().log(kind, *where, **({} if kind == Kind.SENTENCE_SHOWN else detail))


def test_the_views_say_so_of_a_projects_log(qtbot, open_shell, old):
    now = [0]
    with Store.open(old / PROJECT) as store:
        editor = Editor(store, "Ana", ReleasesLog("Ana", lambda: now[0]))
        with store.read() as db:
            heads = sentences_after(db, list_texts(db)[0].id, limit=16)
        for head in heads:
            sheet = Worksheet(editor, head)
            sheet.shown()
            for _ in range(len(sheet.drafts)):
                now[0] += (2 + now[0] // SECOND % 5) * SECOND
                sheet.accept_word()
            sheet.leave()
        editor.flush()
    shell = open_shell()
    shell.open_project(old / PROJECT, "Ana")
    for name, label_in in {
        "analysis": lambda view: view.caution,
        "planning": lambda view: view.plan.pace_note,
        "team": lambda view: view.overview.caution,
    }.items():
        label = label_in(shell.show_view(name))
        qtbot.waitUntil(lambda it=label: it.isVisible() and SAID in it.text(), timeout=PATIENCE)

"""Files that the release wrote open whole. `released/make.py` says what is in them."""

import csv
import json
import shutil
from operator import itemgetter

import pytest

from nuhara.app.cli import main
from nuhara.corpus.editor import Editor
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.conflicts import open_conflicts, settle_conflict
from nuhara.study.participants.packets import import_packet, owner_of
from nuhara.study.participants.passphrase import is_passphrase
from nuhara.study.study import PACKET, Study
from tests.safety import contents
from tests.study.builders import at_end, go_until

PROJECT, STUDY, FAR = "project.nuhara", "study.nuhara-study", "far.nuhara-packet"


def expected(folder, name):
    found = json.loads((folder / "expected.json").read_text(encoding="utf-8"))[name]
    if name == "timings":
        # The release gave 0 for the time away that it never recorded.
        return [row | {"away_seconds": ""} for row in found]
    return found


def assert_holds(found, wanted, place=""):
    """Later programs may have more fields and columns than the release had."""
    if isinstance(wanted, dict):
        assert wanted.keys() <= found.keys(), place
        for key, value in wanted.items():
            assert_holds(found[key], value, f"{place}/{key}")
    elif isinstance(wanted, list):
        assert len(found) == len(wanted), place
        for number, value in enumerate(wanted):
            assert_holds(found[number], value, f"{place}/{number}")
    elif isinstance(wanted, float):
        assert found == pytest.approx(wanted, abs=1e-4), place  # Processors round differently.
    else:
        assert found == wanted, place


READERS = {
    "project": lambda folder: contents.of_project(folder / PROJECT),
    "project model": lambda folder: contents.of_project_model(folder / PROJECT),
    "killed": lambda folder: contents.of_project(folder / "killed.nuhara", ["Mary"]),
    "study": lambda folder: contents.of_study(folder / STUDY),
    "timings": lambda folder: contents.timings(folder / STUDY),
    "frozen models": lambda folder: contents.of_frozen_models(folder / STUDY),
    "packet": lambda folder: contents.of_study(folder / FAR, PACKET),
    "model": lambda folder: contents.of_model(folder / "small.nuhara-model"),
    "suggester": lambda folder: contents.of_model(folder / "suggester.nuhara-model"),
}


def test_a_released_study_gives_its_decisions(released):
    rows = contents.table("study", "export", released / STUDY, "--decisions", released / "d.csv")
    with (released / "d.csv").open(encoding="utf-8-sig", newline="") as file:
        decisions = list(csv.DictReader(file))
    keys = itemgetter("annotator", "sentence", "position", "condition")
    assert set(map(keys, decisions)) == set(map(keys, rows))
    for each in (d for d in decisions if d["field"] == "stem"):
        assert bool(each["suggested"]) != each["condition"].startswith("none")
        assert all([each["answered"], each["gold"]])


@pytest.mark.parametrize("name", READERS)
def test_everything_is_there_and_stays_there(released, name):
    for _ in range(2):
        assert_holds(READERS[name](released), expected(released, name))


@pytest.mark.parametrize("name", [PROJECT, "killed.nuhara", STUDY])
def test_the_check_finds_no_fault(released, name):
    assert main(["project", "check", str(released / name)]) == 0


def test_the_killed_project_has_its_analyses_only_in_the_log(released):
    (released / "elsewhere").mkdir()
    copy = shutil.copy(released / "killed.nuhara", released / "elsewhere")
    alone = contents.of_project(copy, ())
    counts = [
        sum(len(word["annotations"]) for each in found["sentences"] for word in each["words"])
        for found in (alone, expected(released, "killed"))
    ]
    assert counts == [0, 48]


def test_an_old_log_is_not_replayed_over_another_file(released):
    good = (released / PROJECT).read_bytes()
    (released / "killed.nuhara").write_bytes(good)
    assert_holds(contents.of_project(released / "killed.nuhara"), expected(released, "project"))
    assert (released / "killed.nuhara").read_bytes() == good
    assert not (released / "killed.nuhara-wal").exists()
    assert list(released.glob("killed (*"))


def test_an_old_file_changes_only_with_new_work_and_is_then_kept(released):
    path, before = released / PROJECT, (released / PROJECT).read_bytes()
    kept = path.with_stem(f"{path.stem} (format 1)")
    assert main(["project", "check", str(path)]) == 0
    assert (path.read_bytes(), kept.exists()) == (before, False)
    with Store.open(path) as store:
        Editor(store, "Mary").redo()
    assert kept.read_bytes() == before != path.read_bytes()


def test_undo_redo_and_deciding_go_on_in_the_project(released):
    def notes():
        [remarks, _] = contents.of_project(released / PROJECT)["remarks"]
        return {note["text"] for each in remarks.values() for note in each["notes"]}

    before = notes()
    with Store.open(released / PROJECT) as store:
        Editor(store, "Mary").redo()
    assert notes() == before | {"Undone."} != before
    with Store.open(released / PROJECT) as store:
        mary = Editor(store, "Mary")
        mary.undo()
        mary.undo()
        with store.read() as db:
            conflicts = open_conflicts(db)
        assert len(conflicts) == 2
        for conflict in conflicts:
            settle_conflict(mary, conflict, conflict.sides[0])
    assert notes() == {"Plural, I think."}
    assert contents.of_project(released / PROJECT)["conflicts"] == []
    assert main(["project", "check", str(released / PROJECT)]) == 0


def test_the_packet_imports_and_its_owner_goes_on_with_the_same_models(released):
    frozen = contents.of_frozen_models(released / FAR, PACKET)
    assert_holds(frozen, expected(released, "frozen models"))
    with Study.open(released / STUDY) as study:
        assert is_passphrase(study, "open sesame")
        assert import_packet(study, released / FAR) == ("Far", True)
    imported = contents.of_study(released / STUDY)
    for part in ("work", "answers", "steps"):
        assert_holds(imported[part][-1:], expected(released, "packet")[part])

    with Study.open(released / STUDY) as study:
        with Study.open(released / FAR, PACKET) as packet:
            packet.all_trials = study.all_trials  # The simulated participant needs the answers.
            go_until(packet, owner_of(packet), at_end)
        assert import_packet(study, released / FAR) == ("Far", True)
    rows = contents.timings(released / STUDY)
    main_rows = [row for row in rows if (row["annotator"], row["phase"]) == ("Far", "main")]
    assert len({row["sentence"] for row in main_rows}) == 8

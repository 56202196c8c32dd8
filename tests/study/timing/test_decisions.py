import csv
from collections import Counter

import pytest

from nuhara.app.cli import main
from nuhara.corpus.events import Event, Kind
from nuhara.study.conduct import conduct_of
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.create import create_study
from nuhara.study.study import Study
from nuhara.study.timing.decisions import first_suggestions
from nuhara.study.timing_table import read_timings
from tests.study.builders import at_end, design, go_until, rush_through


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decisions")
    create_study(path := folder / "s.nuhara-study", design("none", "47", "100", main=12, extra=0))
    with Study.open(path) as study:
        rush_through(study, "Ana")
        go_until(study, enrol(study, "Ben"), at_end)
        fields = [each.name for each in study.scheme.fields if each.name != "root"]
    timings, table = folder / "t.csv", folder / "d.csv"
    assert main(["study", "export", str(path), "-o", str(timings), "--decisions", str(table)]) == 0
    with table.open(encoding="utf-8-sig", newline="") as file:
        return fields, read_timings(timings), list(csv.DictReader(file))


def test_there_is_a_row_for_each_field_of_each_timed_word(exported):
    fields, timings, decisions = exported
    header = "annotator sentence position condition field suggested answered gold"
    assert " ".join(decisions[0]) == header
    assert [list(each.values())[:5] for each in decisions] == [
        [row.annotator, row.sentence, str(row.position), row.condition, field]
        for row in timings
        for field in fields
    ]
    assert not any(each["suggested"] for each in decisions if each["condition"] == "none")
    assert all(
        each["suggested"] == each["gold"] for each in decisions if each["condition"] == "100"
    )


def test_the_timing_table_counts_the_wrong_suggestions_of_the_decisions_table(exported):
    _, timings, decisions = exported
    wrong = [d for d in decisions if d["suggested"] not in ("", d["gold"])]
    made = Counter(d["annotator"] for d in wrong)
    kept = Counter(d["annotator"] for d in wrong if d["answered"] == d["suggested"])
    people = conduct_of(timings)
    assert {n: (c.wrong_suggested, c.wrong_accepted) for n, c in people.items()} == {
        name: (made[name], kept[name]) for name in ("Ana", "Ben")
    }
    assert people["Ana"].faults.keys() == {"seconds", "accepted", "lessons_skipped"}
    assert (people["Ben"].faults, people["Ben"].lessons_skipped) == ({}, 0)
    assert people["Ben"].practice_attempts >= 1


def test_a_suggestion_that_changes_between_visits_counts_as_first_seen():
    events = [
        Event(1, at, "Ana", at, at, Kind.SUGGESTION_SHOWN, 1, 7, "", {"values": {"category": tag}})
        for at, tag in enumerate(("verb", "noun"))
    ]
    assert first_suggestions(events)[7]["category"] == "verb"

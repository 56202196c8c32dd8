"""The table of people and the one forecast, by command and in the window."""

import csv
import json

import pytest
from PySide6.QtCore import Qt

from nuhara.app.cli import main
from nuhara.app.features.planning.project_forecast import forecast_project
from nuhara.app.features.planning.project_planning import _load_pool
from nuhara.corpus.audit.records import load_audits
from nuhara.corpus.audit.sampling import draw_audit
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import SECOND, EventLog
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts, sentences_after
from nuhara.corpus.team.people import admit_person
from nuhara.corpus.team.personal_copy import save_copy_for
from nuhara.corpus.team.staffing import Person, load_people, put_person
from nuhara.corpus.worksheet import Worksheet
from nuhara.errors import NuharaError
from nuhara.morph.model_file import load_model
from nuhara.morph.scheme_file import find_scheme
from nuhara.progress import silent
from nuhara.study.timing.recent_work import recent_work
from tests.app.features.planning.test_next_best import LINES, add_lines
from tests.app.harness import PATIENCE, choose_file, dialog, press, settle, unnamed
from tests.corpus.store.builders import document
from tests.postgres import PASSWORD


def work(store, author, sentences, seconds, *, accept=True):
    now = [0]
    editor = Editor(store, author, EventLog(author, lambda: now[0]))
    with store.read() as db:
        heads = sentences_after(db, list_texts(db)[0].id)[sentences]
    for head in heads:
        sheet = Worksheet(editor, head)
        sheet.shown()
        for _ in range(len(sheet.drafts)):
            now[0] += round(seconds * SECOND)
            sheet.accept_word() if accept else sheet.move_word(1)
        sheet.leave()
    editor.flush()


@pytest.fixture
def store(tmp_path):
    with Store.create(tmp_path / "work.nuhara") as store:
        import_documents(Editor(store, "Ann"), [document(LINES * 25)], load_model())
        yield store


def run(capsys, *arguments):
    capsys.readouterr()
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_twelve_quick_sentences_give_one_forecast_everywhere(capsys, store):
    work(store, "Ann", slice(12), 0.1)
    budget = run(capsys, "project", "forecast", store.location)
    analysis = run(capsys, "analyze", store.location)["forecast"]
    hours = budget["ways"]["once"]["hours"]["median"]
    assert analysis["hours"]["recent work"]["mean"] == pytest.approx(hours)
    assert 0.1 < 3600 * hours / budget["undecided"] < 0.15
    assert (budget["timed_sentences"], budget["undecided"]) == (12, 330)
    assert budget["measured_percent"]["pace"] > 99
    assert "(1 minute of work)" in budget["notes"][0]
    assert "may be too narrow" in budget["notes"][0]
    assert not forecast_project(store, "Ann").abilities
    next_best = _load_pool(store, "Ann", silent).cost
    assert 88 * next_best.seconds(3.75, 0.2) == pytest.approx(hours, rel=0.15)
    put_person(store, Person("Bob", hours=90))
    budget = run(capsys, "project", "forecast", store.location)
    assert budget["measured_percent"]["pace"] < 15
    assert "pace is assumed for Bob" in budget["notes"][0]


def test_a_further_sitting_counts_and_browsing_does_not(store):
    work(store, "Ann", slice(4), 2)
    assert recent_work(store)["Ann"]["seconds"].sum() == 30
    work(store, "Ann", slice(4, 8), 4)
    work(store, "Ann", slice(8, 12), 9, accept=False)
    work(store, "Bob", slice(4), 9, accept=False)
    assert {name: own["seconds"].sum() for name, own in recent_work(store).items()} == {"Ann": 90}


def test_people_are_kept_by_command_and_their_pay_stays_out_of_copies(capsys, store, tmp_path):
    people = ("project", "people", store.location)
    run(capsys, *people, "Ann", "--rate", 31.25)
    run(capsys, *people, "Bob", "--rate", 10, "--pace", 30)
    assert run(capsys, *people, "Ann", "--hours", 5)["people"][0]["rate"] == 31.25
    for wrong in (["Cy", "--hours", "200"], ["Cy", "--starts", "soon"], ["Cy", "--remove"]):
        assert main([*people, *wrong]) == 1
    assert load_people(store) == [Person("Ann", 31.25, 5), Person("Bob", 10, pace=30)]
    assert (
        run(capsys, *people, " Bob ", "--starts", "20200131")["people"][1]["starts"] == "2020-01-31"
    )
    with pytest.raises(SystemExit):
        main([*people, "Bob", "--rate", "28,50"])
    assert "without commas" in capsys.readouterr().err
    numbers = tmp_path / "budget.csv"
    found = run(capsys, "project", "forecast", store.location, "--budget", 9, "-o", numbers)
    rows = list(csv.DictReader(numbers.read_text(encoding="utf-8-sig").splitlines()))
    assert float(rows[2]["Cost"]) == round(found["ways"]["once"]["cost"]["median"], 2)
    assert float(rows[-1]["Cost"]) == pytest.approx(9, rel=0.01)
    save_copy_for(store, "Ann", copy := tmp_path / "for Ann.nuhara")
    assert b"31.25" not in copy.read_bytes()


def test_on_a_server_only_the_lead_sees_pay_and_audits(postgres):
    database = postgres.new_database()
    with Store.create(postgres.url(database)) as lead:
        add_lines(Editor(lead, "lead"))
        admit_person(lead, "john", PASSWORD)
        put_person(lead, Person("john", 30))
        draw_audit(lead, 30)
        with Store.open(postgres.url(database, "john")) as john:
            work(john, "john", slice(2), 2)
            work(john, "john", slice(2, 3), 2)
            assert (load_people(john), load_audits(john)) == ([], [])
            with pytest.raises(NuharaError, match="Only the lead"):
                put_person(john, Person("john", 300))
        [found] = forecast_project(lead, "lead").people
        assert (found.person.rate, found.pace.sentences, len(load_audits(lead))) == (30, 3, 1)


def test_a_project_without_text_and_one_that_labels_sentences(capsys, tmp_path):
    with Store.create(tmp_path / "other.nuhara", find_scheme("sentiment")) as store:
        assert "ways" not in run(capsys, "project", "forecast", store.location)
        import_documents(Editor(store, "Ann"), [document(LINES)])
        found = forecast_project(store, "Ann")
    assert (found.undecided, found.courses["once"].words[0, -1]) == (4, 15)


def test_a_lead_hires_someone_and_sees_what_a_sum_buys(qtbot, shell, tmp_path):
    add_lines(shell.editor)
    put_person(shell.store, Person("Ann"))
    view = shell.show_view("planning")
    view.tabs.setCurrentWidget(view.people)
    settle(qtbot, shell)
    press(view, "Add Person…")
    form = dialog(qtbot, shell)
    qtbot.keyClicks(form.name, "Ann")
    press(form, "Save")
    assert "already" in form.problem.text()
    assert not unnamed(form)
    qtbot.keyClicks(form.name, "a")
    for box, typed in ((form.rate, "28,50"), (form.hours, "7,5"), (form.pace, "12")):
        box.selectAll()
        qtbot.keyClicks(box, typed)
    qtbot.keyClicks(form.starts, "2099-03-01")
    press(form, "Save")
    settle(qtbot, shell)
    assert [row[:2] for row in view.people.table.texts()] == [["Ann", "–"], ["Anna", "28.50"]]
    assert load_people(shell.store)[1] == Person("Anna", 28.5, 7.5, "2099-03-01", 12)

    view.tabs.setCurrentWidget(tab := view.budget)
    tab.budget.setValue(2)
    qtbot.waitUntil(lambda: tab.page.is_complete and len(tab.page.cards) == 4, timeout=PATIENCE)
    assert tab.page.cards[0].title.text() == "What you can buy for 2"
    plot = tab.page.cards[2].plot
    qtbot.waitUntil(plot.export.isVisible)
    plot.export.menu().actions()[1].trigger()
    choose_file(qtbot, shell, figure := tmp_path / "budget.svg")
    assert "Everything twice" in figure.read_text(encoding="utf-8")

    qtbot.keyClicks(tab.deadline, "2020-06-01")
    qtbot.keyClick(tab.deadline, Qt.Key.Key_Return)
    qtbot.waitUntil(
        lambda: "2020-06-01 has passed" in tab.page.section.panels[0].sentence, timeout=PATIENCE
    )

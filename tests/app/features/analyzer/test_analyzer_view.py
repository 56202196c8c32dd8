import pytest

from nuhara.app.features.analyzer.retraining import Retrainer
from nuhara.corpus.formats import write_documents
from nuhara.corpus.worksheet import Worksheet
from nuhara.learning.retraining_settings import RetrainingSettings
from nuhara.morph.examples import Example
from nuhara.morph.model_file import load_model, save_model
from nuhara.morph.training import train
from tests.app.harness import PATIENCE, action, choose, choose_file, dialog, press, settle
from tests.corpus.worksheet.samples import AUTHOR, SENTIMENT, Project
from tests.learning.made_up import IDIOM, NEW_WORD, add, document


@pytest.fixture
def view(shell):
    return shell.show_view("analyzer")


def accuracy(view):
    return float(view.headlines.figures[0].text().rstrip("%"))


def wait_for_model(qtbot, shell, is_wanted):
    def is_loaded():
        return shell.analyzers.current is not None and is_wanted(shell.analyzers.current)

    qtbot.waitUntil(is_loaded, timeout=PATIENCE)
    settle(qtbot, shell)


def test_retraining_improves_the_evaluation_and_lasts(qtbot, shell, view):
    add(shell.store, shell.author, document())
    press(view, "Evaluate")
    settle(qtbot, shell)
    assert "500 words of the project's work" in view.summary.text()
    before = accuracy(view)
    assert view.confusions.rows.count > 0

    press(view, "Retrain")
    wait_for_model(qtbot, shell, lambda model: model.knows(NEW_WORD))
    assert "now in use" in view.model_card.result.text()
    assert not view.headlines.isVisible()
    press(view, "Evaluate")
    settle(qtbot, shell)
    assert "held back" in view.summary.text()
    assert accuracy(view) > before + 10

    shell.open_project(shell.project.location)
    wait_for_model(qtbot, shell, lambda model: model.knows(NEW_WORD))
    assert "project's own model" in shell.show_view("analyzer").model_card.heading.text()


def test_growing_work_retrains_unless_that_is_turned_off(qtbot, shell, view):
    timer = shell.findChild(Retrainer).timer
    timer.setInterval(1)
    view.model_card.automatic.click()
    assert not RetrainingSettings.load(shell.store, shell.author).automatic
    add(shell.store, shell.author, document())
    with qtbot.waitSignal(timer.timeout):
        shell.notify()
    assert not shell.findChild(Retrainer).is_busy

    view.model_card.automatic.click()
    shell.notify()
    wait_for_model(qtbot, shell, lambda model: model.knows(NEW_WORD))


def test_a_table_is_evaluated_and_its_curve_drawn(qtbot, shell, view, tmp_path):
    write_documents([document(30)], tmp_path / "gold.tsv")
    choose(qtbot, view.source, 1)
    choose_file(qtbot, shell, tmp_path / "gold.tsv")
    press(view, "Draw the Learning Curve")
    settle(qtbot, shell)
    assert "120 words of gold.tsv" in view.summary.text()
    assert view.calibration.figure.series[0].x
    assert [list(each.x) for each in view.curve.figure.series] == [[56, 108]] * 2


def test_a_model_from_a_file_serves_until_it_is_given_up(qtbot, shell, view, tmp_path, monkeypatch):
    model = train([[Example.gold(NEW_WORD, IDIOM)]])
    save_model(model, tmp_path / "mailed.nuhara-model")
    action(shell, "Use a Model from a File…").trigger()
    choose_file(qtbot, shell, tmp_path / "mailed.nuhara-model")
    wait_for_model(qtbot, shell, lambda each: each.name == model.name)
    assert "mailed.nuhara-model" in view.model_card.details.text()

    monkeypatch.setattr(shell, "confirm", lambda *question: True)
    action(shell, "Discard This Project's Model…").trigger()
    shipped = load_model().name
    wait_for_model(qtbot, shell, lambda each: each.name == shipped)


def test_an_empty_project_says_what_is_missing(qtbot, shell, view):
    press(view, "Evaluate")
    assert "no finished work" in dialog(qtbot, shell).words.text()


def test_labelled_sentences_are_counted_as_sentences(qtbot, shell, tmp_path):
    project = Project(tmp_path / "moods.nuhara", ["It was good", "It was bad"], scheme=SENTIMENT)
    sheet = Worksheet(project.editor, project.heads[0])
    sheet.shown()
    sheet.accept_row("positive")
    project.store.close()
    shell.open_project(project.path, AUTHOR)
    texts = shell.show_view("texts")
    qtbot.waitUntil(lambda: texts.subtitle.text() == "1 text with 2 sentences, 1 reviewed")
    press(shell.show_view("analyzer"), "Retrain")
    assert "analysed sentences to learn from" in dialog(qtbot, shell).words.text()

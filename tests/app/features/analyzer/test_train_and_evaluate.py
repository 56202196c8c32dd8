import json
import subprocess
import sys

import pytest

from benchmarks.common import hold_out_tenth, new_testament, write_verses
from nuhara.app.cli import main
from nuhara.morph.analysis import Analysis
from nuhara.morph.evaluation.outcomes import analysed_words, gold_of
from nuhara.morph.scheme_file import find_scheme
from tests.morph.tagger.invented import MAKERS, invented

HEADER = "sentence\tword\tstem\tcategory\theadword\troot\tstatus\tannotator\n"


def table(path, *rows):
    lines = [
        f"{number}\t{word}\t{word}\t{category}\t{word}\t{word}\t{status}\t{who}\n"
        for number, word, category, status, who in rows
    ]
    path.write_text(HEADER + "".join(lines), encoding="utf-8")
    return str(path)


def scores(capsys, *arguments):
    capsys.readouterr()
    assert main(["evaluate", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.fixture(scope="module")
def matthew(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("matthew")
    training, test = hold_out_tenth(new_testament()[:130])
    write_verses(folder / "test.tsv", test)
    path = write_verses(folder / "train.tsv", training)
    assert main(["train", str(path), "-o", str(folder / "model")]) == 0
    return folder


def test_a_model_knows_only_what_it_was_trained_on(matthew, capsys):
    seen = scores(capsys, matthew / "train.tsv", "--model", matthew / "model", "--marks", "none")
    unseen = scores(capsys, matthew / "test.tsv", "--model", matthew / "model", "--marks", "none")
    assert seen["unknown"] == {"count": 0, "accuracy": None}
    assert unseen["unknown"]["count"] > unseen["words"] / 5
    assert seen["word_accuracy"] > unseen["word_accuracy"] > 50


def test_scoring_the_training_text_is_pointed_out(matthew, capsys):
    main(["evaluate", str(matthew / "train.tsv"), "--model", str(matthew / "model")])
    printed = capsys.readouterr()
    assert "probably trained on this text" in printed.err
    assert "Decisions (macro-average)" in printed.out


def test_the_curve_rises_and_is_drawn(matthew, capsys, tmp_path, qapp):
    figure = tmp_path / "curve.svg"
    options = "--model", matthew / "model", "--train", matthew / "train.tsv"
    curve = scores(capsys, matthew / "test.tsv", *options, "--curve-figure", figure)["curve"]
    assert curve[-1]["decision_accuracy"] > curve[0]["decision_accuracy"] + 10
    assert curve[0]["decision_accuracy_propagated"] > curve[0]["decision_accuracy"]
    assert "<svg" in figure.read_text(encoding="utf-8")


def test_evaluating_imports_no_qt(matthew):
    code = (
        "import sys; from nuhara.app.cli import main; "
        "sys.exit(main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    )
    arguments = ["evaluate", matthew / "test.tsv", "--model", matthew / "model"]
    subprocess.run([sys.executable, "-c", code, *arguments], check=True, capture_output=True)


def test_suggestions_are_neither_learnt_nor_scored(tmp_path, capsys):
    work = table(
        tmp_path / "work.tsv",
        (1, "ܠܐ", "particle", "accepted", ""),
        (1, "ܓܝܪ", "idiom", "suggested", ""),
    )
    main(["train", work, "-o", str(tmp_path / "model")])
    assert scores(capsys, work, "--model", tmp_path / "model")["words"] == 1
    other = table(tmp_path / "other.tsv", (1, "ܓܝܪ", "idiom", "accepted", ""))
    assert scores(capsys, other, "--model", tmp_path / "model")["unknown"]["count"] == 1


def test_gold_outranks_other_annotators(tmp_path, capsys):
    rows = [(1, "ܓܝܪ", "idiom", "accepted", name) for name in ("Ada", "Ben")]
    right = (1, "ܓܝܪ", "particle", "accepted", "gold")
    main(["train", table(tmp_path / "team.tsv", *rows, right), "-o", str(tmp_path / "model")])
    test = table(tmp_path / "test.tsv", right)
    assert scores(capsys, test, "--model", tmp_path / "model")["word_accuracy"] == 100


@pytest.mark.parametrize("command", ["train", "evaluate"])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ((1, "ܠܐ", "particle", "suggested", ""), "only suggestions"),
        ((1, "ܠܐ", "", "", ""), "no analysed words"),
    ],
)
def test_a_table_without_work_is_refused(tmp_path, capsys, command, row, cause):
    output = ["-o", str(tmp_path / "model")] if command == "train" else []
    assert main([command, table(tmp_path / "work.tsv", row), *output]) == 1
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["work.tsv"]


def test_the_model_never_overwrites_its_table(tmp_path, capsys):
    work = table(tmp_path / "work.tsv", (1, "ܠܐ", "particle", "accepted", ""))
    assert main(["train", work, "-o", work]) == 1
    assert "is also to be read" in capsys.readouterr().err
    assert (tmp_path / "work.tsv").read_text(encoding="utf-8").startswith(HEADER)


def simulated_table(path, task, count, seed):
    columns = (*find_scheme(task).columns, "length")
    lines = ["\t".join(("sentence", "word", *columns))]
    for number, sentence in enumerate(invented(task, count, seed)):
        for word in sentence:
            gold = gold_of(word) or Analysis()
            lines.append("\t".join((str(number), word.form, *(gold[name] for name in columns))))
    path.write_text("\n".join(lines), encoding="utf-8")
    return str(path)


@pytest.mark.parametrize("task", MAKERS)
def test_other_tasks_are_trained_and_scored_alike(tmp_path, capsys, task):
    training = simulated_table(tmp_path / "train.tsv", task, 80, seed=0)
    test = simulated_table(tmp_path / "test.tsv", task, 20, seed=1)
    assert main(["train", training, "--scheme", task, "-o", str(tmp_path / "model")]) == 0
    found = scores(capsys, test, "--model", tmp_path / "model", "--train", training)
    assert found["words"] == sum(map(analysed_words, invented(task, 20, 1)))
    assert found["word_accuracy"] == found["curve"][-1]["decision_accuracy_propagated"] == 100

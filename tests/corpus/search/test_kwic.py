import json
import random

import pytest

from nuhara.app.cli import main
from nuhara.corpus.editing.word_edits import delete_word
from nuhara.corpus.formats.spreadsheet.reader import open_sheet
from nuhara.corpus.search import hits as hits_module
from nuhara.corpus.search.hits import Order
from nuhara.corpus.search.kwic import load_lines
from nuhara.corpus.search.matcher import in_texts


def test_a_line_crosses_sentences_but_not_texts(project):
    first = project.add("ܐܡܪ ܡܠܟܐ ܠܗ. ܟܬܒ ܡܠܟܐ", "First")
    second = project.add("ܡܠܟܐ܆ ܩܪܐ", "Second")
    lines = project.lines("ܡܠܟܐ")
    assert [(line.title, line.before, line.after) for line in lines] == [
        ("First", "ܐܡܪ", "ܠܗ. ܟܬܒ ܡܠܟܐ"),
        ("First", "ܐܡܪ ܡܠܟܐ ܠܗ. ܟܬܒ", ""),
        ("Second", "", "܆ ܩܪܐ"),
    ]
    assert [line.sentence for line in lines] == [each.head.label for each in project.sentences()]
    hits = project.search("ܡܠܟܐ")
    assert hits.counts_by_text() == {first: 2, second: 1}
    assert hits.among(in_texts(hits.index, {second})).word_ids() == [lines[2].words[0].id]


@pytest.mark.parametrize("at_once", [10, 100_000])
@pytest.mark.parametrize("order", list(Order))
def test_every_page_is_that_of_a_full_sort(project, monkeypatch, order, at_once):
    monkeypatch.setattr(hits_module, "SORTED_AT_ONCE", at_once)
    chance = random.Random(1)
    forms = [a + b for a in "ܬܐܡܒ" for b in "ܕܓܫܠܢ"]
    texts = [chance.choices(forms, range(1, 21), k=size) for size in (3000, 2, 1500)]
    for text in texts:
        project.add("\n\n".join(" ".join(text[at : at + 20]) for at in range(0, len(text), 20)))
    keys = [
        {
            Order.TEXT: [],
            Order.WORD: text[at : at + 3],
            Order.BEFORE: text[max(at - 3, 0) : at][::-1],
            Order.AFTER: text[at + 1 : at + 4],
        }[order]
        for text in texts
        for at in range(len(text))
    ]
    words = project.words()
    ranked = [words[at] for at in sorted(range(len(words)), key=keys.__getitem__)]
    expected = [word.id for word in ranked if not word.form.startswith("ܐ")]
    for start in (0, 1234, 2700, len(expected) - 7, len(expected)):
        hits = project.search("form!=ܐ*")
        page = hits.index.places.ids_at(hits.rows(order, start, start + 50))
        assert page.tolist() == expected[start : start + 50]


def test_a_word_deleted_after_the_search_leaves_an_empty_line(project):
    project.add("ܐܡܪ ܡܠܟܐ ܠܗ")
    hits = project.search("*")
    delete_word(project.editor, project.words()[1].id)
    with project.store.read() as db:
        lines = load_lines(db, hits, hits.rows(Order.TEXT))
    assert [(line.match, line.after) for line in lines] == [("ܐܡܪ", "ܠܗ"), ("", ""), ("ܠܗ", "")]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_export_tells_decisions_from_suggestions(project, tmp_path, suffix):
    project.add("ܡܠܟܐ ܟܬܒ ܡܠܟܐ ܐܡܪ", "=SUM(A1)")
    project.decide(0)
    project.suggest(2, confidence=0.25)
    target = tmp_path / f"lines{suffix}"
    assert (
        main(["search", project.store.location, "ܡܠܟܐ", "--sort", "after", "-o", str(target)]) == 0
    )
    with open_sheet(target, required=("match",)) as sheet:
        rows = [row for _, row in sheet.records()]
    assert [(r["text"], r["status"], r["confidence"], r["annotator"]) for r in rows] == [
        ("=SUM(A1)", "suggested", "0.25", ""),
        ("=SUM(A1)", "accepted", "", "Mary"),
    ]


def test_the_command_prints_the_named_annotators_analysis(project, capsys):
    project.add("ܟܬܒ ܡܠܟܐ")
    project.decide(0, "verb")
    project.decide(0, "noun", author="Addai")
    assert main(["search", project.store.location, "annotator=Mary", "*", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["texts"] == [{"title": "A letter", "matches": 1}]
    [line] = result["lines"]
    assert (line["match"], line["category"], line["category_2"]) == ("ܟܬܒ ܡܠܟܐ", "verb", "")
    assert main(["search", project.store.location, "annotator=mary"]) != 0
    assert "Addai, Mary" in capsys.readouterr().err

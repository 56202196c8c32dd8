"""`project import` of a file whose text the project has."""

import csv
import json
import random
from dataclasses import replace
from operator import itemgetter

import openpyxl
import pytest

from nuhara.app.cli import main
from nuhara.corpus.batch import annotate_documents
from nuhara.corpus.document import Flag, Status
from nuhara.corpus.editing.notes import load_remarks, set_flag
from nuhara.corpus.editing.word_edits import delete_word, insert_words, rewrite_word
from nuhara.corpus.editor import Editor, set_default_author
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import read_documents, write_documents
from nuhara.corpus.records import GOLD, SEDRA, Annotation
from nuhara.corpus.store.annotation_writer import put_suggestions
from nuhara.corpus.team.adjudication import settle
from nuhara.morph.model_file import load_model
from tests.corpus.formats.samples import ROUND_TRIPS
from tests.corpus.search.projects import project  # noqa: F401

LETTER = "ܘܐܡܪ ܠܗ ܡܠܟܐ ܛܒܐ. ܫܠܡܐ ܠܟ ܥܒܕܐ ܕܐܠܗܐ. ܩܡ ܓܒܪܐ ܘܐܙܠ ܠܒܝܬܗ."
REPLY = "ܘܐܡܪ ܠܗܘܢ ܟܗܢܐ. ܬܘ ܠܗܝܟܠܐ ܩܕܝܫܐ."
ROOT = "ܙܙܙ"


class Scholar:
    """Mary, with a project that has the letter, a spreadsheet and the command line."""

    def __init__(self, work, folder, capsys):
        self.work, self.folder, self.capsys = work, folder, capsys

    def run(self, command, *arguments, fails=False):
        words = ["project", command, self.work.store.location, *map(str, arguments)]
        assert main(words) == int(fails)
        printed = self.capsys.readouterr()
        return printed.err if fails else printed.out

    def add(self, text, name, *options, **expected):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.run("import", self.folder / name, *options, **expected)

    def export(self):
        self.run("export", "-o", self.folder / "out.tsv")
        with (self.folder / "out.tsv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        if not self.has_fingerprints:
            for row in rows:
                del row["nuhara_id"]
        return rows

    def save(self, rows, extension=".tsv"):
        path = self.folder / f"sheet{extension}"
        cells = [list(rows[0]), *(list(row.values()) for row in rows)]
        if extension == ".xlsx":
            book = openpyxl.Workbook()
            for row in cells:
                book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
            book.save(path)
        else:
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file, delimiter="," if extension == ".csv" else "\t").writerows(cells)
        return path

    def take(self, rows, extension=".tsv", *options):
        """The summary's counts that are not zero."""
        return self.take_file(self.save(rows, extension), *options)

    def take_file(self, path, *options):
        summary = json.loads(self.run("import", path, "--json", *options))
        self.notices = "\n".join(summary["notices"])
        skipped = ("texts", "words", "notices")
        return {name: count for name, count in summary.items() if count and name not in skipped}

    def decide(self, at, author="Mary", **changes):
        word = self.work.words()[at]
        status = Status.CORRECTED if changes else Status.ACCEPTED
        made = Annotation(word.suggestion.analysis.replace(changes), status, shown=word.suggestion)
        Editor(self.work.store, author).annotate("Accept word", {word.id: made})

    def accept_all(self, author="Mary"):
        for at in range(len(self.work.words())):
            self.decide(at, author)

    def analyse_again(self, root):
        """As another model would: other confidences, and another root for the second word."""
        words = self.work.words()
        offers = {word.id: replace(word.suggestion, confidence=len(root) / 10) for word in words}
        second = offers[words[1].id]
        offers[words[1].id] = replace(second, analysis=second.analysis.replace({"root": root}))
        with self.work.store.write() as db:
            put_suggestions(db, offers)

    def corrections(self):
        labels = [w.labels for text in export_documents(self.work.store) for w in text.words()]
        return {
            at: (label.annotator, label.analysis["root"])
            for at, given in enumerate(labels)
            for label in given
            if label.status is Status.CORRECTED
        }


@pytest.fixture(params=["with fingerprints", "as the release wrote"])
def mary(project, tmp_path, capsys, request):  # noqa: F811
    set_default_author("Mary")
    scholar = Scholar(project, tmp_path, capsys)
    scholar.has_fingerprints = request.param == "with fingerprints"
    scholar.add(LETTER, "letter.txt")
    return scholar


once = pytest.mark.parametrize("mary", ["with fingerprints"], indirect=True)


def test_an_older_export_takes_back_nothing_and_gives_its_edits(mary):
    mary.accept_all()
    rows = mary.export()
    assert mary.take(rows) == {}
    mary.decide(0, root="ܐܐ")
    mary.decide(2, root="ܒܒ")
    mary.work.editor.annotate("Reset word", {mary.work.words()[3].id: None})
    rows[2]["root"] = rows[5]["root"] = ROOT
    assert mary.take(rows) == {"analyses": 1, "taken": 1, "kept": 2, "conflicts": 1}
    assert "both the project and the file have changed: sentence 1, word 3 (ܡܠܟܐ)" in mary.notices
    assert mary.corrections()[0] == ("Mary", "ܐܐ")
    assert mary.corrections()[2] == ("Mary", "ܒܒ")
    words = mary.work.words()
    assert not words[3].annotations
    assert words[5].annotation_by("Mary").analysis["root"] == ROOT
    said = mary.run("import", mary.save(rows))
    assert "Words that differ: 3 kept as in the project." in said


@once
@pytest.mark.parametrize("format", ROUND_TRIPS)
def test_no_format_takes_back_newer_work(mary, format):
    mary.accept_all()
    word_id = mary.work.words()[1].id
    set_flag(mary.work.editor, word_id, Flag.DOUBT, True)
    path = mary.folder / ROUND_TRIPS[format]
    write_documents(list(export_documents(mary.work.store)), path, format=format)
    mary.decide(0, root=ROOT)
    set_flag(mary.work.editor, word_id, Flag.DOUBT, False)
    assert mary.take_file(path) == {"kept": 2}
    assert mary.corrections() == {0: ("Mary", ROOT)}
    assert mary.work.found("flag=doubt") == []


@once
@pytest.mark.parametrize("format", ["tei", "conllu", "text-fabric"])
def test_an_edited_suggestion_is_a_correction_in_other_formats(mary, format):
    [text] = export_documents(mary.work.store)
    word = text.sentences[0].words[2]
    [label] = word.labels
    word.labels = (replace(label, analysis=label.analysis.replace({"root": ROOT})),)
    write_documents([text], path := mary.folder / ROUND_TRIPS[format], format=format)
    assert mary.take_file(path) == {"analyses": 1, "taken": 1}
    assert mary.corrections() == {2: ("Mary", ROOT)}


@pytest.mark.parametrize("author", ["Mary", "John"])
def test_work_from_another_copy_does_not_displace_corrections(mary, author):
    rows = [row | {"status": "accepted", "annotator": author} for row in mary.export()]
    mary.decide(2, root=ROOT)
    outcome = "kept" if author == "Mary" else "outranked"
    assert mary.take([row | {"confidence": ""} for row in rows])[outcome] == 1
    assert mary.corrections() == {2: ("Mary", ROOT)}


@pytest.mark.parametrize("author", ["Mary", "John"])
def test_accepted_suggestions_do_not_displace_imported_corrections(mary, author):
    rows = mary.export()
    accepted = [row | {"status": "accepted", "annotator": author, "confidence": ""} for row in rows]
    rows[2]["root"] = ROOT
    mary.take(rows)
    mary.take(accepted)
    assert mary.corrections() == {2: ("Mary", ROOT)}


@pytest.mark.parametrize("is_analysed_again", [False, True])
def test_only_edited_suggestions_become_corrections(mary, is_analysed_again):
    rows = mary.export()
    rows[2]["root"] = rows[6]["root"] = ROOT
    mary.decide(6, root="ܒܒ")
    if is_analysed_again:
        mary.analyse_again("ܐܐ")
    suggested = [word.suggestion for word in mary.work.words()]
    old = {"old_suggestions": 1} if is_analysed_again else {}
    assert mary.take(rows) == {"analyses": 1, "taken": 1, "conflicts": 1, **old}
    assert mary.corrections() == {2: ("Mary", ROOT), 6: ("Mary", "ܒܒ")}
    assert [word.suggestion for word in mary.work.words()] == suggested


@pytest.mark.parametrize("mary", ["as the release wrote"], indirect=True)
def test_edits_are_found_among_confidences_that_were_not_yet_calibrated(mary):
    texts = read_documents(mary.folder / "letter.txt")
    model, scheme = load_model().with_calibrator(None), mary.work.store.scheme
    words = [word for text in annotate_documents(texts, model, scheme) for word in text.words()]
    rows = mary.export()
    for row, word in zip(rows, words, strict=True):
        row["confidence"] = f"{word.labels[0].confidence:.4f}"
    rows[2]["root"] = ROOT
    mary.take(rows)
    assert mary.corrections() == {2: ("Mary", ROOT)}


def test_suggestions_of_a_model_that_is_gone_are_never_corrections(mary):
    mary.analyse_again("ܐܐ")
    rows = mary.export()
    rows[2]["root"] = ROOT
    mary.analyse_again("ܒܒܒ")
    mary.take(rows)
    if not mary.has_fingerprints:
        assert mary.corrections() == {}
        assert "word 3 (ܡܠܟܐ). If you did, set their status to “corrected”" in mary.notices
        rows[2]["status"] = "corrected"
        mary.take(rows)
    assert mary.corrections() == {2: ("Mary", ROOT)}


@once
def test_a_row_that_annotate_filled_in_is_no_correction(mary):
    mary.analyse_again("ܐܐ")
    rows = mary.export()
    rows[1].update(dict.fromkeys(mary.work.store.scheme.columns, ""))
    assert mary.take(rows) == {"emptied": 1}
    assert main(["annotate", str(mary.save(rows)), "-o", str(mary.folder / "full.tsv")]) == 0
    mary.capsys.readouterr()
    assert "analyses" not in mary.take_file(mary.folder / "full.tsv")


def test_a_sheet_can_be_edited_again_and_its_import_undone_and_repeated(mary):
    first = mary.export()
    first[2]["root"] = "ܐܐ"
    second = [dict(row) for row in first]
    second[2]["root"] = ROOT
    mary.take(first)
    mary.take(second)
    mary.work.editor.undo()
    assert mary.corrections() == {2: ("Mary", "ܐܐ")}
    mary.take(second)
    assert mary.take(first) == {"kept": 1}
    assert mary.corrections() == {2: ("Mary", ROOT)}


@pytest.mark.parametrize("author", ["John", SEDRA])
def test_an_edit_of_anothers_row_is_the_importers(mary, author):
    mary.decide(2, author)
    theirs = mary.work.words()[2].annotation_by(author)
    rows = mary.export()
    rows[2]["root"] = ROOT
    assert mary.take(rows) == {"analyses": 1, "taken": 1}
    assert mary.corrections() == {2: ("Mary", ROOT)}
    assert mary.work.words()[2].annotation_by(author) == theirs


def test_an_edit_of_a_gold_row_is_stored_and_said_not_to_count(mary):
    word = mary.work.words()[2]
    settle(mary.work.editor, {word.id: Annotation(word.suggestion.analysis, Status.ACCEPTED)})
    rows = mary.export()
    rows[2]["root"] = ROOT
    assert mary.take(rows) == {"analyses": 1, "outranked": 1}
    assert mary.work.words()[2].annotation_by("Mary").analysis["root"] == ROOT


@pytest.mark.parametrize("extension", [".tsv", ".csv", ".xlsx"])
@pytest.mark.parametrize("has_reply", [False, True])
def test_a_sorted_or_filtered_sheet_lands_on_its_words(mary, extension, has_reply):
    if has_reply:
        mary.add(REPLY, "reply.txt")
    rows, chance = mary.export(), random.Random(extension)
    rows[2]["root"] = rows[-1]["root"] = ROOT
    columns = ["word", "sentence", "position", "category", "confidence", "title", "ref", "after"]
    for column in columns if extension == ".tsv" else chance.sample(columns, 2):
        for reverse in (False, True):
            share = chance.choice([1, 0.5, 0])
            kept = [row for row in rows if row["root"] == ROOT or chance.random() < share]
            kept.sort(key=itemgetter(column), reverse=reverse)
            summary = mary.take(kept, extension, "--no-analysis")
            if has_reply and not mary.has_fingerprints:
                # Both texts open with the same word.
                assert summary.pop("unmatched", 0) <= 2
            assert summary == {"analyses": 2, "taken": 2}, (column, reverse, share)
            assert mary.corrections() == dict.fromkeys([2, len(rows) - 1], ("Mary", ROOT))
            mary.work.editor.undo()


@once
def test_a_sorted_sheet_is_read_in_order_or_else_refused(mary):
    [text] = read_documents(mary.save(sorted(mary.export(), key=itemgetter("word"))))
    assert (text.title, "".join(w.form + w.after for w in text.words())) == ("letter", LETTER)
    mary.add(REPLY, "reply.txt")
    path = mary.save(sorted(mary.export(), key=itemgetter("word")))
    other = str(mary.folder / "other.nuhara")
    assert main(["project", "create", other]) == 0
    assert main(["project", "import", other, str(path)]) == 1
    assert "several texts sorted together" in mary.capsys.readouterr().err


@pytest.mark.parametrize("is_filtered", [False, True])
def test_an_export_is_matched_though_the_text_was_edited_before_and_since(mary, is_filtered):
    editor, ids = mary.work.editor, [word.id for word in mary.work.words()]
    rewrite_word(editor, ids[11], "ܠܩܪܝܬܐ")
    rows = mary.export()
    insert_words(editor, ids[0], "ܗܝܕܝܢ", before=True)
    rewrite_word(editor, ids[6], "ܥܒ̈ܕܐ")
    delete_word(editor, ids[5])
    for at in (2, 5, 6):
        rows[at]["root"] = ROOT
    summary = mary.take(rows[2:7] if is_filtered else rows)
    assert summary == {"analyses": 2, "taken": 2, "unmatched": 1}
    made = {word.id: each.review for word in mary.work.words() for each in word.annotations}
    assert made == {ids[2]: False, ids[6]: True}


def test_a_respelt_copy_is_not_added_in_silence(mary):
    rows = mary.export()
    rows[2]["word"], rows[6]["root"] = "ܡܠܟ̈ܐ", ROOT
    before, path = mary.work.wording(), mary.save(rows)
    refusal = mary.run("import", path, fails=True)
    assert "project revise" in refusal
    assert "--separate" in refusal
    assert "project revise" in mary.add(LETTER.replace("ܛܒܐ", "ܪܒܐ"), "other.txt", fails=True)
    assert mary.work.wording() == before

    assert mary.take(rows[1:3]) == {"unmatched": 1}
    assert mary.take(rows, ".tsv", "--separate")["new_texts"] == 1
    mary.work.editor.undo()
    mary.run("revise", path)
    assert mary.take_file(path)["taken"] == 1
    assert mary.work.wording()[0] == "ܘܐܡܪ ܠܗ ܡܠܟ̈ܐ ܛܒܐ."
    assert mary.corrections() == {6: ("Mary", ROOT)}


@once
def test_the_fingerprints_heading_may_be_in_any_case(mary):
    mary.analyse_again("ܐܐ")
    rows = mary.export()
    for row in rows:
        row["Nuhara ID"] = row.pop("nuhara_id")
    rows[2]["root"] = ROOT
    mary.analyse_again("ܒܒܒ")
    mary.take(rows)
    assert mary.corrections() == {2: ("Mary", ROOT)}


@once
def test_an_excerpt_can_be_added_as_a_separate_text(mary):
    excerpt = LETTER[: LETTER.index(".") + 1]
    mary.add(excerpt, "opening.txt", "--separate")
    assert mary.work.wording().count(excerpt) == 2


@once
@pytest.mark.parametrize("layer", [SEDRA, GOLD])
def test_a_note_on_a_row_that_is_nobodys_is_the_importers(mary, layer):
    mary.decide(2, layer)
    rows, word_id = mary.export(), mary.work.words()[2].id
    rows[2] |= {"note": "Plural?", "flags": "doubt"}
    mary.take(rows)
    with mary.work.store.read() as db:
        own = load_remarks(db, [word_id], "Mary")[word_id]
    assert ([note.text for note in own.notes], own.flags) == (["Plural?"], {Flag.DOUBT})


@pytest.mark.parametrize("is_analysed_again", [False, True])
def test_deleting_a_column_edits_no_row(mary, is_analysed_again):
    mary.decide(0, root="ܐܐ")
    mary.decide(4, "John")
    rows = mary.export()
    for row in rows:
        del row["root"], row["entry"]
    if is_analysed_again:
        mary.analyse_again("ܒܒ")
    before = mary.work.words()
    assert "analyses" not in mary.take(rows)
    assert mary.work.words() == before


@once
def test_an_edited_row_keeps_the_value_of_a_deleted_column(mary):
    mary.decide(2, root=ROOT)
    rows = mary.export()
    for row in rows:
        del row["root"]
    rows[2]["headword"] = "ܐܐ"
    assert mary.take(rows) == {"analyses": 1, "taken": 1}
    made = mary.work.words()[2].annotation_by("Mary").analysis
    assert (made["headword"], made["root"]) == ("ܐܐ", ROOT)

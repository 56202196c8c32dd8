from dataclasses import replace

import pytest
from lxml import etree

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.document import Metadata, Sentence, Word
from nuhara.corpus.editing.corrected_edition import import_edition
from nuhara.corpus.editing.text_metadata import edit_metadata
from nuhara.corpus.editing.word_edits import delete_word, join_with_next, rewrite_word
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import read_documents, read_pasted, write_documents
from nuhara.corpus.import_target import OnEdition
from nuhara.corpus.importing import import_documents
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.search.entry_usage import EntryUsage
from nuhara.corpus.store.texts import list_texts
from tests.corpus.formats.samples import ROUND_TRIPS, forms, out_and_in, saved, tei
from tests.corpus.formats.tei_edits import analyse_all, without_analyses
from tests.corpus.store.builders import stored_words

EDITION = tei(
    "<p>ܩܪܐ <app><rdg>ܠܗ</rdg></app> <supplied>ܟܬܒܐ</supplied> "
    "ܗ<subst> <del>ܡ</del> <add>ܢ</add> </subst>ܐ<note>Faded.</note></p>",
    "<author>Aba</author>",
)


def exported(editor):
    [text] = export_documents(editor.store)
    return text


def said(text):
    return [word.apparatus for word in text.words()]


def imported(editor, source):
    import_documents(editor, read_pasted(source))
    return [word.id for word in stored_words(editor.store.location)]


def choices(text, folder):
    root = etree.fromstring(out_and_in([text], folder, "tei")[0].source)
    return [["".join(part.itertext()) for part in each] for each in root.iter("{*}choice")]


def test_every_format_keeps_signs_apparatus_and_details(editor, tmp_path):
    [text_id, *_] = imported(editor, EDITION)
    edit_metadata(editor, [text_id], {"date": "=540 \\ <b>", "licence": "CC0"})
    text = analyse_all(exported(editor))
    assert text.metadata == ("Aba", "=540 \\ <b>", "", "CC0")
    assert said(text) == [("A variant has ܠܗ",), (), ("A scribe corrected this from ܡ", "Faded.")]
    for format in ROUND_TRIPS:
        [again] = out_and_in([text], tmp_path, format)
        [fresh] = out_and_in([again], tmp_path, "tei")
        for each in (again, fresh):
            assert forms(each) == [["ܩܪܐ", "[ܟܬܒܐ]", "ܗ⟪ܢ⟫ܐ"]], format
            assert (said(each), each.metadata) == (said(text), text.metadata), format
    for format in ("html", "glossary"):
        write_documents([text], tmp_path / "page.html", format=format)
        page = (tmp_path / "page.html").read_text(encoding="utf-8")
        assert "[ܟܬܒܐ]" in page
        assert "Author: Aba" in page
        assert "Faded." in page or format == "glossary"


def test_the_apparatus_outlives_its_word_and_follows_a_corrected_edition(editor):
    first, second, third = imported(editor, EDITION)
    edit_metadata(editor, [first], {"date": "540"})
    delete_word(editor, first)
    assert said(exported(editor))[0] == ("A variant has ܠܗ",)
    join_with_next(editor, second)
    assert [len(each) for each in said(exported(editor))] == [3]
    editor.undo()
    editor.undo()
    corrected = EDITION.replace("Faded", "Clear").replace("Aba", "Narsai")
    import_edition(editor, first, read_pasted(corrected)[0])
    text = exported(editor)
    assert (said(text)[2][1], text.metadata[:2]) == ("Clear.", ("Narsai", "540"))
    assert stored_words(editor.store.location)[2].id == third


def test_an_emendation_of_plain_text_reaches_the_tei(editor, tmp_path):
    first, second, _ = imported(editor, "ܘܩܪܐ ܟܡܒܐ ܗܢܐ")
    rewrite_word(editor, first, "ܘ ܩܪܐ")
    rewrite_word(editor, second, "ܟܬܒ")
    rewrite_word(editor, second, "ܟܬܒܐ")
    assert choices(exported(editor), tmp_path) == [["ܟܡܒܐ", "ܟܬܒܐ"]]
    editor.undo()
    editor.undo()
    assert choices(exported(editor), tmp_path) == []


# The words and places that format 1 stored for these files.
FIRST_READINGS = {
    EDITION: [
        Word("ܩܪܐ", place="3-6"),
        Word("ܠܗ", place="7-9"),
        Word("ܟܬܒܐ", place="10-14"),
        Word("ܗ", place="15-16"),
        Word("ܢ", place="18-19"),
        Word("ܐ", "\n", place="20-21"),
    ],
    "ܩܪܐ [ܟܬܒܐ] ܗ|ܢܐ": [Word("ܩܪܐ", " ["), Word("ܟܬܒܐ", "] "), Word("ܗ", "|"), Word("ܢܐ", "")],
}


def as_first_read(editor, source):
    sentences = [Sentence("1", FIRST_READINGS[source])]
    text = replace(read_pasted(source)[0], sentences=sentences, metadata=Metadata())
    import_documents(editor, [text])
    return text


@pytest.mark.parametrize("source", FIRST_READINGS, ids=["tei", "text"])
def test_a_file_that_format_1_imported_is_known_again(editor, source):
    first = as_first_read(editor, source)
    result = import_documents(editor, read_pasted(source), on_edition=OnEdition.REFUSE)
    assert (result.new_texts, forms(exported(editor))) == (0, forms(first))
    assert "its words are unchanged" in result.notices[-1]


def test_a_text_of_format_1_is_written_into_its_source_and_comes_back(editor, tmp_path):
    first = as_first_read(editor, EDITION)
    [again] = out_and_in([exported(editor)], tmp_path, "tei")
    assert forms(again) == forms(first)
    assert without_analyses(again.source) == without_analyses(first.source)
    assert import_documents(editor, [again]).new_texts == 0
    rewrite_word(editor, stored_words(editor.store.location)[2].id, "ܣܦܪܐ")
    assert choices(exported(editor), tmp_path) == [["ܟܬܒܐ", "ܣܦܪܐ"]]


def test_a_text_that_never_had_the_signs_is_another_text(editor):
    imported(editor, "ܩܪܐ ܟܬܒܐ")
    import_documents(editor, read_pasted("ܩܪܐ [ܟܬܒܐ]"))
    with editor.store.read() as db:
        assert len(list_texts(db)) == 2


def test_an_analysis_that_spells_a_surplus_letter_is_still_read_and_written(editor):
    table = "sentence\tword\tstem\theadword\tcategory\tstatus\n1\tܩ{ܪ}ܐ\tܩܪܐ\tܩܪܐ\tverb\tsuggested"
    imported(editor, table)
    assert next(exported(editor).words()).labels[0].analysis["stem"] == "ܩܪܐ"


def test_the_dictionary_brackets_a_form_that_is_only_restored(editor):
    import_documents(editor, [analyse_all(read_pasted("ܩܪܐ [ܩܪܐ] [ܟܬܒ]")[0])])
    with editor.store.read() as db:
        usage = EntryUsage(current_index(editor.store), Dictionary.load(db))
    found = [usage.attested(use.entry, editor.store.scheme) for use in usage.uses if use.words]
    assert [(each.form, each.words) for [each] in found] == [("[ܟܬܒ]", 1), ("ܩܪܐ", 2)]


def test_a_file_whose_hyphenated_words_format_1_left_apart_is_known_again(editor, tmp_path):
    [text] = read_documents(saved(tmp_path, "a.txt", "ܩܪܐ ܟܬ-\nܒܐ."))
    halves = [Word("ܩܪܐ"), Word("ܟܬ", "-\n"), Word("ܒܐ", ".")]
    import_documents(editor, [replace(text, sentences=[Sentence("1", halves)])])
    assert text.size == 2
    assert import_documents(editor, [text]).new_texts == 0


@pytest.mark.parametrize("source", ["ܩܪܐ ܟܡܒܐ ܗܢܐ", tei("<p>ܩܪܐ ܟܡܒܐ ܗܢܐ</p>")])
@pytest.mark.parametrize("format", ["edition", "html"])
def test_a_page_for_readers_says_which_words_were_emended(editor, tmp_path, source, format):
    import_documents(editor, read_pasted(source))
    rewrite_word(editor, stored_words(editor.store.location)[1].id, "ܟܬܒܐ")
    write_documents(export_documents(editor.store), tmp_path / "a.html", format=format)
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert 'Emended. The source has <bdi dir="rtl">ܟܡܒܐ</bdi>' in page

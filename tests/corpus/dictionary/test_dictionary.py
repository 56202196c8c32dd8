from dataclasses import replace

import lxml.html
import pytest

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import Entry, EntryId
from nuhara.corpus.dictionary.entry_edits import forget_entry, merge_entries, new_entry, save_entry
from nuhara.corpus.dictionary.glosses import glosses_of
from nuhara.corpus.dictionary.sedra import read_sedra
from nuhara.corpus.editing.consistency import find_inconsistencies
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import read_table, write_documents
from nuhara.corpus.search.entry_usage import EntryUsage, narrow
from nuhara.corpus.search.kwic import shown_label
from nuhara.corpus.sources.download import copy_from
from nuhara.errors import NuharaError
from tests.corpus.search.projects import reading

KING = reading("ܡܠܟܐ", root="ܡܠܟ")


@pytest.fixture
def sedra(data):
    return copy_from(data, ["sedra3"]) / "sedra3"


def loaded(project):
    with project.store.read() as db:
        return Dictionary.load(db)


def usage(project):
    return EntryUsage(project.search("*").index, loaded(project))


def used(project):
    return [(u.entry.headword, u.entry.glosses, u.decided, u.words) for u in usage(project).uses]


def test_each_headword_has_an_entry_and_each_category_of_it_its_own(project):
    project.add("ܡܠܟ ܘܡܠܟ ܡܠܟܘ ܡܠܟ ܠܗ")
    project.decide(0, "verb")
    project.suggest(1, "verb", prefix="ܘ", stem="ܡܠܟ", headword="ܡܠܟ")
    project.decide(2, "verb", headword="ܡܠܟ", number="plural")
    project.decide(3, "noun")
    found = usage(project)
    uses = {use.entry.category: use for use in found.uses}
    assert {name: (u.decided, u.words) for name, u in uses.items()} == {
        "verb": (2, 3),
        "noun": (1, 1),
    }
    verb = uses["verb"].entry
    forms = found.attested(verb, project.store.scheme)
    assert [(f.form, f.tags, f.words) for f in forms] == [
        ("ܡܠܟ", "verb", 2),
        ("ܡܠܟܘ", "verb · pl", 1),
    ]
    assert found.occurrences(verb, forms[1]).word_ids() == [project.words()[2].id]


def test_an_edited_entry_keeps_its_words_and_a_new_homograph_takes_only_linked_ones(project):
    project.add("ܡܠܟܐ ܡܠܟܐ")
    project.decide(0)
    [use] = usage(project).uses
    counsel = replace(new_entry("ܡܶܠܟܳܐ"), glosses="counsel")
    save_entry(project.editor, counsel, beside=[use.entry])
    save_entry(project.editor, replace(use.entry, glosses="king", root="ܡܰܠܟ", category="idiom"))
    project.decide(1, entry=counsel.key)
    assert used(project) == [("ܡܠܟܐ", "king", 1, 1), ("ܡܠܟܐ", "counsel", 1, 1)]
    choices = loaded(project).choices(reading("ܡܠܟܐ"))
    assert [(each.title, each.root) for each in choices] == [("ܡܠܟܐ", "ܡܠܟ"), ("ܡܶܠܟܳܐ", "")]
    with pytest.raises(NuharaError, match="needs a headword"):
        new_entry(" ")


def test_a_merge_moves_everyones_words_and_rewrites_only_the_authors(project):
    project.add("ܟܘܠ ܟܘܠ ܟܠ")
    project.decide(0)
    project.decide(1, author="Addai")
    project.decide(2)
    full, short = (use.entry for use in usage(project).uses)
    full, short = replace(full, glosses="all; every"), replace(short, glosses="all")
    for entry in (full, short):
        save_entry(project.editor, entry)
    before = used(project)
    merge_entries(project.editor, full, short, usage(project).annotated(full))
    assert used(project) == [("ܟܠ", "all; every", 3, 3)]
    assert [w.annotations[0].analysis["headword"] for w in project.words()] == ["ܟܠ", "ܟܘܠ", "ܟܠ"]
    [document] = export_documents(project.store)
    assert {word.labels[0].analysis["headword"] for word in document.words()} == {"ܟܠ"}
    project.editor.undo()
    assert used(project) == before


def test_after_a_merge_everyones_words_are_found_under_the_entry_that_stays(project):
    project.add("ܟܘܠ " * 7 + "ܟܠ")
    for at in (0, 1, 2, 3, 4, 7):
        project.decide(at)
    project.decide(5, author="Addai")
    project.suggest(6)
    full, short = (use.entry for use in usage(project).uses)
    merge_entries(project.editor, full, short, usage(project).annotated(full))
    assert project.found("headword=ܟܠ") == list(range(8))
    assert project.found("headword=ܟܘܠ") == project.found("headword!=ܟܠ") == []
    assert project.found("headword=?ܠ,annotator=Addai") == [5]
    lines = project.lines("*")
    assert {shown_label(line.words[0]).analysis["headword"] for line in lines} == {"ܟܠ"}
    assert find_inconsistencies(project.store, None, None) == []
    project.editor.undo()
    assert project.found("headword=ܟܘܠ") == list(range(7))


def test_entries_merged_into_each_other_on_two_copies_become_one():
    one, other = Entry("ܐ", "a"), Entry("ܐ", "b")
    dictionary = Dictionary([one, other], {one.id: other.id, other.id: EntryId("ܐ", "a")})
    assert dictionary.entries() == [one]
    assert dictionary.entry_for(reading("ܐ"), "b") == one


def test_sedra_gives_entries_with_the_commonest_homograph_first(project, sedra):
    dictionary = loaded(project)
    assert len(dictionary.entries()) == 3559
    king, counsel = dictionary.choices(KING)[:2]
    assert (king.vocalised, king.root, king.category) == ("ܡܰܠܟ݁ܳܐ", "ܡܠܟ", "noun")
    look_up = glosses_of(project.store).look_up
    assert look_up(KING, counsel.key)[:4] == ("counsel", counsel.key, counsel.vocalised, True)
    assert look_up(KING, "")[:4] == ("king / counsel", "", "", False)
    assert look_up(reading("ܫܡܥܘܢ"), "").meaning.startswith("Simon / Simeon")
    assert dictionary.entry_for(reading("ܡܢ", "particle")).glosses == "from"
    assert "ܡܠܟܘܬܐ" in dictionary.complete("headword", "ܡܠܟ")
    found = narrow(usage(project).uses, "ܡܰܠ?", "Kingdom")
    assert [use.entry.headword for use in found] == ["ܡܠܟܘܬܐ"]


def test_a_glossary_lists_an_entry_once_with_its_vowels_and_numbers_homographs(project, sedra):
    dictionary, path = loaded(project), project.store.path.with_suffix(".html")
    kingdom, (king, counsel) = dictionary.entry_for(reading("ܡܠܟܘܬܐ")), dictionary.choices(KING)
    project.add("ܡܠܟܐ ܡܠܟܐ ܡܠܟܘܬܐ ܡܠܟܘܬܐ")
    for at, key in enumerate([king.key, counsel.key, kingdom.key, ""]):
        project.decide(at, entry=key)
    texts = export_documents(project.store)
    write_documents(texts, path, format="glossary", glosses=glosses_of(project.store))
    headings = lxml.html.parse(path).findall(".//h2")
    assert [(each[0].text, each.findtext("sup"), each[-1].text) for each in headings] == [
        (king.vocalised, "1", "1×"),
        (counsel.vocalised, "2", "1×"),
        (kingdom.vocalised, None, "2×"),
    ]


def test_nearly_every_word_of_the_new_testament_finds_its_sedra_entry(data):
    dictionary = Dictionary(sedra=read_sedra(data / "sedra3"))
    verses = read_table(data / "peshitta-nt.tsv")
    analyses = {word.labels[0].analysis for verse in verses for word in verse.words}
    found = sum(dictionary.entry_for(each).is_from_sedra for each in analyses)
    assert found > 0.998 * len(analyses)


def test_the_project_holds_only_what_a_person_wrote_over_sedra(project, sedra, data, tmp_path):
    king = loaded(project).entry_for(KING)
    save_entry(project.editor, replace(king, note="Also of Christ"))
    assert loaded(project).entry_for(KING).glosses == king.glosses
    project.store.save_copy(tmp_path / "mailed.nuhara")
    mailed = (tmp_path / "mailed.nuhara").read_bytes()
    assert b"Also of Christ" in mailed
    assert king.glosses.encode() not in mailed
    forget_entry(project.editor, king)
    assert loaded(project).entry_for(KING) == king
    assert all(f.read_bytes() == (data / "sedra3" / f.name).read_bytes() for f in sedra.iterdir())


def test_a_page_with_sedras_meanings_credits_it(project, sedra, tmp_path):
    project.add("ܐܒܐ")
    project.decide(0, root="ܐܒ")
    target = tmp_path / "page.html"
    write_documents(export_documents(project.store), target, glosses=glosses_of(project.store))
    assert "father" in target.read_text("utf-8")
    assert "Kiraz" in target.read_text("utf-8")


def test_damaged_sedra_files_name_their_cure(project, sedra):
    (sedra / "LEXEMES.TXT").write_text("1:1,0:1\n")
    with pytest.raises(NuharaError, match="get the meanings again"):
        loaded(project)

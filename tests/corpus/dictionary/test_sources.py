from dataclasses import replace
from urllib.parse import unquote_plus

import pytest

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry_edits import save_entry
from nuhara.corpus.dictionary.etcbc import read_etcbc
from nuhara.corpus.dictionary.glosses import glosses_of
from nuhara.corpus.dictionary.links import links_of
from nuhara.corpus.dictionary.sedra import read_sedra
from nuhara.corpus.search.entry_usage import narrow
from nuhara.corpus.sources.download import copy_from
from nuhara.errors import NuharaError
from tests.corpus.dictionary.test_dictionary import loaded, usage
from tests.corpus.search.projects import reading


@pytest.fixture
def dictionary(data):
    return Dictionary(sedra=read_sedra(data / "sedra3"), etcbc=read_etcbc(data / "etcbc-syriac"))


@pytest.mark.parametrize(
    ("analysis", "meaning"),
    [
        (reading("ܩܠܡܐ"), "louse"),
        (reading("ܫܢܝܘܬܐ"), "madness"),
        (reading("ܟܝܬ", "particle"), "namely"),
        (reading("ܕܒ", "verb", conjugation="aphel"), "waste away"),
        (reading("ܡܠܚܐ", gender="feminine"), "salt"),
        (reading("ܡܠܚܐ", gender="masculine"), "sailor"),
        (reading("ܡܠܟܐ", gender="feminine"), "queen"),
        (reading("ܩܡ", "verb", root="ܩܘܡ", conjugation="peal"), "rise"),
        (reading("ܥܕܪ", "verb", conjugation="pael"), "help"),
        (reading("ܥܙܐ", "verb"), ""),
    ],
)
def test_the_sources_together_give_the_meaning(dictionary, analysis, meaning):
    found = dictionary.meaning(analysis)
    assert meaning in found
    assert bool(found) == bool(meaning)


def test_no_abbreviation_or_transcription_of_the_etcbc_is_left_in_a_meaning(data):
    lexemes = read_etcbc(data / "etcbc-syriac").lexemes
    assert len(lexemes) > 4400
    lines = " ".join(each.glosses for each in lexemes)
    assert not {"PA", "ETHPA", "APH", "AF", "CSD", "<deprecated>"} & set(lines.split())


def test_a_verb_of_sedras_gains_only_conjugations_that_the_new_testament_lacks(dictionary):
    entry = dictionary.entry_for(reading("ܨܠܐ", "verb"))
    assert entry.source == "SEDRA and the ETCBC"
    assert entry.meaning(reading("ܨܠܐ", "verb", conjugation="aphel")) == "reach out"
    assert entry.meaning(reading("ܨܠܐ", "verb", conjugation="pael")) == "pray"


def test_the_etcbcs_words_are_listed_and_credited_but_not_stored(project, data):
    copy_from(data, ["etcbc-syriac"])
    [louse] = (use.entry for use in narrow(usage(project).uses, "ܩܠܡܐ", "louse"))
    save_entry(project.editor, replace(louse, note="Exodus 8"))
    saved = loaded(project).entry_for(reading("ܩܠܡܐ", root="ܩܠܡ"))
    assert (saved.glosses, saved.note, saved.source) == ("louse", "Exodus 8", "the ETCBC")
    assert "ETCBC" in glosses_of(project.store).credit
    assert "Kiraz" not in glosses_of(project.store).credit


def test_damaged_files_of_the_etcbc_name_their_cure(project, data):
    folder = copy_from(data, ["etcbc-syriac"])
    (folder / "etcbc-syriac/tf/0.7/sp.tf").write_text("@node\n\nverb\n")
    with pytest.raises(NuharaError, match="get the meanings again"):
        loaded(project)


def test_an_entry_has_an_address_in_each_lexicon(dictionary):
    def addresses(analysis):
        return [unquote_plus(url) for _, url in links_of(dictionary.entry_for(analysis))]

    assert addresses(reading("ܐܒܐ")) == [
        "https://sedra.bethmardutho.org/lexeme/get/2",
        'https://cal.huc.edu/browseSKEYheaders.php?first3=")b"',
    ]
    assert addresses(reading("ܩܒܠ", "verb"))[1].endswith("oneentry.php?lemma=qbl V&cits=all")
    assert addresses(reading("ܩܠܡܐ"))[0].endswith("/api/word/ܩܠܡܐ.html")


@pytest.mark.parametrize(("full", "short"), [("ܩܘܡ", "ܩܡ"), ("ܥܠܠ", "ܥܠ"), ("ܨܠܝ", "ܨܠܐ")])
def test_a_root_with_three_radicals_finds_what_its_short_spelling_finds(project, full, short):
    project.add("ܢܩܘܡ ܝܡܐ")
    project.decide(0, "verb", root=short)
    project.decide(1, root="ܝܡ")
    assert project.found(f"root={full}") == project.found(f"root={short}") == [0]
    assert project.found(f"root!={full}") == [1]
    assert project.found("root=ܝܘܡ") == []
    assert [use.entry.root for use in narrow(usage(project).uses, full, "")] == [short]


def test_the_later_words_come_with_the_etcbc_and_say_whose_they_are(project, data):
    assert loaded(project).meaning(reading("ܐܘܣܝܐ")) == ""
    copy_from(data, ["etcbc-syriac"])
    entry = loaded(project).entry_for(reading("ܦܛܪܝܪܟܐ", "adjective"))
    assert (entry.glosses, "model-written" in entry.source) == ("patriarch", True)
    assert loaded(project).meaning(reading("ܦܛܪܝܪܟܐ", "verb")) == ""

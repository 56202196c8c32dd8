import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nuhara.corpus.formats import read_documents
from nuhara.corpus.formats.import_summary import summary_of
from nuhara.errors import NuharaError
from tests.corpus.formats.samples import forms, saved


def drafted(word):
    [label] = word.labels
    assert label.status == "draft"
    return label.analysis.as_dict()


def dataset(folder, configuration, **features):
    saved(folder, "otext.tf", f"@config\n{configuration}\n\n")
    for name, lines in features.items():
        saved(folder, f"{name}.tf", "@node\n\n" + "".join(f"{line}\n" for line in lines))
    return read_documents(folder)


@pytest.mark.parametrize("name", ["a.tsv", "a.txt"])
def test_a_table_of_forms_and_lemmas_gives_drafts(tmp_path, name):
    rows = "ID Form Lemma UPOS\n1 ܘܐܡܪ ܐܡܪ VERB\n2 . . PUNCT\n\n1 ܡܠܟܐ mlk N-x\n"
    [text] = read_documents(saved(tmp_path, name, rows.replace(" ", "\t")))
    said, king = text.words()
    assert forms(text) == [["ܘܐܡܪ"], ["ܡܠܟܐ"]]
    assert (drafted(said), king.labels) == ({"headword": "ܐܡܪ", "category": "verb"}, ())
    assert "Left out: 1 lemma that is not in Syriac letters." in summary_of([text])


def test_a_verses_translation_goes_with_its_first_word(tmp_path):
    [text] = read_documents(saved(tmp_path, "a.csv", "ref,syriac,english\n1:1,ܐܡܪ ܠܗ,He said"))
    assert [(w.ref, w.translation) for w in text.words()] == [("1:1", "He said"), ("1:1", "")]


@pytest.mark.parametrize("header", ["sentence,wrod", "sentnce,word"])
def test_a_slip_in_a_word_tables_header_is_still_refused(tmp_path, header):
    with pytest.raises(NuharaError, match="Rename the column"):
        read_documents(saved(tmp_path, "a.csv", f"{header}\n1,ܐܡܪ"))


def test_conllu_gives_glosses_and_a_translation_and_reports_its_tree(tmp_path):
    lines = [
        "1-2 ܠܡܠܟܐ _ _ _ _ _ _ _ _",
        "1 ܠ ܠ ADP _ _ 2 case _ Gloss=to",
        "2 ܡܠܟܐ ܡܠܟܐ NOUN _ _ 0 root _ Gloss=king|Translit=malka",
    ]
    source = "# text_de = Dem König\n# text_en = To the king\n" + "\n".join(lines).replace(
        " ", "\t"
    )
    [text] = read_documents(saved(tmp_path, "a.conllu", source))
    assert [(w.gloss, w.translation) for w in text.words()] == [("king", "To the king")]
    assert summary_of([text])[1] == (
        "Left out: 1 value in the column MISC, 1 dependency tree, 1 comment line."
    )


@settings(derandomize=True, max_examples=25, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(st.text("ܐܒܡܠ", min_size=1), min_size=1, max_size=3), min_size=1))
def test_a_dataset_is_divided_by_its_own_sections(tmp_path, lines):
    words = [word for line in lines for word in line]
    size, first, spans = len(words), 1, []
    for line in lines:
        spans.append(f"{first}-{first + len(line) - 1}")
        first += len(line)
    [text] = dataset(
        tmp_path,
        "@fmt:text-orig-full={emended/sign}{space: }\n@sectionTypes=poem,line\n"
        "@sectionFeatures=name,name",
        otype=["sign"] * size + ["poem"] + ["line"] * len(lines),
        oslots=[f"{size + 1}\t1-{size}", *spans],
        name=[f"{size + 1}\tOde", *range(1, len(lines) + 1)],
        sign=words,
    )
    assert (text.title, forms(text)) == ("Ode", lines)
    assert text.sentences[-1].label == f"Ode {len(lines)}"


def test_a_dataset_gives_lemmas_glosses_and_the_words_outside_its_sections(tmp_path):
    [text] = dataset(
        tmp_path,
        "@sectionTypes=line\n@sectionFeatures=line",
        otype=["1-2\tword", "line"],
        oslots=["3\t2"],
        line=["3\t7"],
        word=["ܐܡܪ", "ܡܠܟ̈ܐ"],
        lemma=["2\tܡܠܟܐ"],
        gloss=["say"],
        mood=["x"],
    )
    said, kings = text.words()
    assert (said.gloss, kings.ref, drafted(kings)) == ("say", "7", {"headword": "ܡܠܟܐ"})
    assert text.notices == ["These features were not read: mood."]


def test_the_etcbcs_analyses_become_drafts(data):
    books = read_documents(data / "etcbc-syriac")
    verse = books[0].sentences[0]
    assert verse.label == "Genesis 1:1"
    created, god = map(drafted, verse.words[1:3])
    assert created.items() >= {"headword": "ܒܪܐ", "aspect": "perfect", "category": "verb"}.items()
    assert god.items() >= {"headword": "ܐܠܗܐ", "state": "emphatic"}.items()
    assert len(summary_of(books)) == 2

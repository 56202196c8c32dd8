import random

import docx
import pytest

from nuhara.corpus.editing.corrected_edition import import_edition
from nuhara.corpus.editing.structure import join_with_previous, split_sentence
from nuhara.corpus.editing.translations import write_translation
from nuhara.corpus.editing.word_edits import delete_word, insert_words, join_with_next, rewrite_word
from nuhara.corpus.editing.word_history import word_history
from nuhara.corpus.editor import Editor
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import read_pasted
from nuhara.corpus.formats.writers import write_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.errors import NuharaError
from tests.corpus.formats.samples import ROUND_TRIPS, out_and_in

POEM = "ܐܡܪ ܡܠܟܐ ܠܗ\nܟܬܒ ܣܦܪܐ ܐܓܪܬܐ\nܘܩܪܐ ܡܠܟܐ.\nܫܠܡܐ ܥܡܟ. ܛܒ ܗܘ ܝܘܡܐ."
ENGLISH = {0: "The king told him:", 3: "=the scribe <wrote> a|b\\c", 8: "Peace!", 10: "A good day."}


@pytest.fixture
def ids(project):
    project.add(POEM)
    ids = [word.id for word in project.words()]
    for at, text in ENGLISH.items():
        write_translation(project.editor, ids[at + 1], text)
    return ids


def translated(store):
    [document] = export_documents(store)
    return {at: w.translation for at, w in enumerate(document.words()) if w.translation}


def test_a_line_has_one_translation_with_undo_and_history(project, ids):
    assert translated(project.store) == ENGLISH
    write_translation(project.editor, ids[2], " The king\n said ")
    write_translation(project.editor, ids[8], "")
    assert translated(project.store) == {0: "The king said", 3: ENGLISH[3], 10: ENGLISH[10]}
    with project.store.read() as db:
        history = word_history(db, project.store.scheme, ids[0])
    assert ["king said" in each.details[0] for each in history] == [True, False]
    project.editor.undo(), project.editor.undo()
    assert translated(project.store) == ENGLISH


def test_joined_sentences_share_their_translations_and_a_split_parts_them(project, ids):
    join_with_previous(project.editor, ids[10])
    assert translated(project.store)[8] == "Peace! A good day."
    split_sentence(project.editor, ids[10])
    assert translated(project.store) == ENGLISH


def test_a_translation_stays_on_its_line_when_the_first_word_goes(project, ids):
    delete_word(project.editor, ids[3])
    insert_words(project.editor, ids[0], "ܗܝܕܝܢ", before=True)
    assert translated(project.store) == {0: ENGLISH[0], 4: ENGLISH[3], 8: "Peace!", 10: ENGLISH[10]}
    [edition] = read_pasted("ܗܝܕܝܢ " + POEM.replace("ܫܠܡܐ ", ""), project.store.scheme)
    import_edition(project.editor, project.words()[0].text_id, edition)
    assert translated(project.store)[9] == "Peace!"


def test_undo_does_not_take_away_the_word_that_holds_a_colleagues_translation(project, ids):
    insert_words(project.editor, ids[0], "ܗܝܕܝܢ", before=True)
    write_translation(Editor(project.store, "Ephrem"), ids[0], "Then the king said")
    with pytest.raises(NuharaError, match="work of Ephrem"):
        project.editor.undo()
    assert translated(project.store)[0] == "Then the king said"


@pytest.mark.parametrize("seed", range(4))
def test_no_edit_loses_or_reorders_a_translation(project, ids, seed):
    chance, whole = random.Random(seed), " ".join(ENGLISH.values())
    edits = [
        delete_word,
        delete_word,
        join_with_next,
        split_sentence,
        join_with_previous,
        lambda editor, key: rewrite_word(editor, key, "ܘ ܟܬܒܐ"),
    ]
    for _ in range(11):
        chance.choice(edits)(project.editor, chance.choice(project.words()[:-1]).id)
        assert " ".join(translated(project.store).values()) == whole


@pytest.mark.parametrize("format", ROUND_TRIPS)
def test_translations_and_lines_come_back_from_each_format(project, ids, format, tmp_path):
    documents = out_and_in(list(export_documents(project.store)), tmp_path, format)
    with Store.create(tmp_path / "other.nuhara") as other:
        import_documents(Editor(other, "Addai"), documents)
        assert translated(other) == ENGLISH


def test_an_edited_export_is_taken_and_an_old_one_is_not(project, ids):
    [document] = export_documents(project.store)
    write_translation(project.editor, ids[0], "Newer")
    list(document.words())[8].translation = "Peace be with you."
    result = import_documents(project.editor, [document])
    assert translated(project.store) == ENGLISH | {0: "Newer", 8: "Peace be with you."}
    assert sum("1 translation" in notice for notice in result.notices) == 2


def test_pages_set_each_line_above_its_translation(project, ids, tmp_path):
    for name in ("page.html", "page.docx"):
        write_documents(export_documents(project.store), tmp_path / name)
    sections = (tmp_path / "page.html").read_text(encoding="utf-8").split("<section")[1:]
    assert [each.count('class="word"') for each in sections] == [3, 3, 2, 2, 3]
    assert "the scribe &lt;wrote&gt;" in sections[1]
    paragraphs = docx.Document(tmp_path / "page.docx").paragraphs
    assert [p.text for p in paragraphs if p.style.name == "Translation"] == [*ENGLISH.values()]


def test_search_finds_a_line_once_or_narrows_a_search_to_it(project, ids):
    assert project.found("translation=KING") == [0]
    assert project.found("translation=kin") == []
    assert project.found('translation="good d*|peace"') == [8, 10]
    assert project.found("ܡܠܟܐ,translation=king") == [1]
    assert project.found("translation!=*") == [6, 7]
    assert [line.translation for line in project.lines("ܡܠܟܐ,translation=*")] == [ENGLISH[0]]

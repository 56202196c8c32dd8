import json
import random

import pytest

from nuhara.app.cli import main
from nuhara.corpus.editing.corrected_edition import compare_edition, import_edition
from nuhara.corpus.editing.edition_alignment import align
from nuhara.corpus.editing.structure import join_with_previous, split_sentence
from nuhara.corpus.editing.word_edits import delete_word, insert_words, join_with_next, rewrite_word
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import read_documents, read_pasted, write_documents
from nuhara.corpus.importing import import_documents
from nuhara.errors import NuharaError
from nuhara.morph.script import consonants

OLD = "ܐܡܪ ܡܠܟܟܐ ܠܗ. ܘܣܦܪܐ ܟܬܒ ܕܝܢ ܐܓܪܬܐ. ܘܩܪܐ ܐܢܘܢ ܩܕܡ ܥܡܐ."
NEW = "ܐܡܪ ܡܠܟܐ ܠܗ. ܘ ܣܦܪܐ ܟܬܒ ܐܓܪܬܐ܀ ܘܩܪܐ ܐܢܘܢ ܩܕܡ ܟܠܗ ܥܡܐ."


def tei(body):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>T</title>'
        f"</titleStmt></fileDesc></teiHeader><text><body>{body}</body></text></TEI>"
    )


def through_tei(project, tmp_path):
    write_documents(export_documents(project.store), tmp_path / "out.xml")
    return read_documents(tmp_path / "out.xml")[0], (tmp_path / "out.xml").read_text("utf-8")


def test_an_edition_keeps_analyses_flags_changes_and_is_one_undo_step(project):
    text_id = project.add(OLD)
    for at in range(11):
        project.decide(at)
    before = project.sentences()
    [edition] = read_pasted(NEW)
    with project.store.read() as db:
        foreseen = compare_edition(db, text_id, edition)
    comparison, _ = import_edition(project.editor, text_id, edition)
    assert comparison == foreseen
    assert (comparison.kept, comparison.to_review, comparison.inserted, comparison.lost) == (
        8,
        2,
        2,
        1,
    )
    assert " ".join(project.wording()) == NEW
    assert project.found("status=review") == [1, 4]
    assert project.found("status=none") == [3, 10]
    for at in project.found("status=decided"):
        word = project.words()[at]
        assert word.annotations[0].analysis["stem"] == word.form
    project.editor.undo()
    assert project.sentences() == before


def test_sentences_that_a_person_split_or_joined_stay_so(project):
    text_id = project.add(OLD)
    words = project.words()
    join_with_previous(project.editor, words[7].id)
    split_sentence(project.editor, words[9].id)
    import_edition(project.editor, text_id, read_pasted(NEW)[0])
    assert project.wording() == ["ܐܡܪ ܡܠܟܐ ܠܗ.", "ܘ ܣܦܪܐ ܟܬܒ ܐܓܪܬܐ܀ ܘܩܪܐ ܐܢܘܢ", "ܩܕܡ ܟܠܗ ܥܡܐ."]


def test_a_passage_that_has_moved_keeps_its_analyses(project):
    first, second = "ܐܡܪ ܡܠܟܐ ܠܗ ܠܣܦܪܐ ܕܢܟܬܘܒ.", "ܘܩܪܐ ܐܢܘܢ ܩܕܡ ܥܡܐ ܟܠܗ ܒܩܠܐ ܪܡܐ."
    text_id = project.add(f"{first} {second}")
    for at in range(12):
        project.decide(at)
    import_edition(project.editor, text_id, read_pasted(f"{second} {first}")[0])
    assert project.wording() == [second, first]
    assert project.found("status=decided") == list(range(12))


def test_another_text_is_refused(project):
    text_id = project.add(OLD)
    with pytest.raises(NuharaError, match="import it as a new text"):
        import_edition(project.editor, text_id, read_pasted("ܒܪܫܝܬ ܐܝܬܘܗܝ ܗܘܐ ܡܠܬܐ ܠܗ")[0])
    assert " ".join(project.wording()) == OLD


def test_analyses_are_written_into_the_new_editions_markup_until_it_is_undone(project, tmp_path):
    text_id = project.add(tei(f"<p>{OLD}</p>"))
    project.decide(2, "particle")
    import_edition(project.editor, text_id, read_pasted(tei(f'<ab n="new">{NEW}</ab>'))[0])
    document, xml = through_tei(project, tmp_path)
    assert '<ab n="new">' in xml
    assert [word.form for word in document.words() if word.labels] == ["ܠܗ"]
    project.editor.undo()
    assert "ܡܠܟܟܐ" in through_tei(project, tmp_path)[1]


def test_a_plain_edition_corrects_the_words_within_the_markup(project, tmp_path):
    text_id = project.add(tei(f'<ab n="old">{OLD}</ab>'))
    import_edition(project.editor, text_id, read_pasted(NEW)[0])
    document, xml = through_tei(project, tmp_path)
    assert '<ab n="old">' in xml
    assert [word.form for word in document.words()] == [word.form for word in project.words()]


def test_an_edition_in_another_format_leaves_verses_and_punctuation(project):
    table = "sentence\tword\nv1\tܐܡܪ\nv1\tܡܠܟܟܐ\nv2\tܕܝܢ\nv2\tܠܗ\nv2\tܟܬܒ\n"
    text_id = project.add(table)
    import_edition(project.editor, text_id, read_pasted("ܗܐ ܐܡܪ. ܡܠܟܐ ܠܗ ܟܬܒ.")[0])
    assert [each.head.label for each in project.sentences()] == ["v1", "v2"]
    assert project.wording() == ["ܗܐ ܐܡܪ. ܡܠܟܐ", "ܠܗ ܟܬܒ."]
    import_edition(project.editor, text_id, read_pasted(table)[0])
    assert project.wording() == ["ܐܡܪ. ܡܠܟܟܐ", "ܕܝܢ ܠܗ ܟܬܒ."]


def test_words_edited_by_hand_reach_the_tei_export(project, tmp_path):
    project.add(tei(f"<p>ܒܪܫܝܬ</p><p>{OLD}</p>"))
    ids = [word.id for word in project.words()]
    rewrite_word(project.editor, ids[1], "ܘ ܐܡܪ")
    rewrite_word(project.editor, ids[2], "ܡܠܟܐ")
    delete_word(project.editor, ids[6])
    join_with_next(project.editor, ids[8])
    insert_words(project.editor, ids[10], "ܟܠܗ")
    document, _ = through_tei(project, tmp_path)
    assert [word.form for word in document.words()] == [word.form for word in project.words()]


def test_a_text_without_markup_gains_it_from_its_tei(project, tmp_path):
    project.add(OLD)
    project.decide(0, "verb")
    project.add(tei(f'<ab n="7">{OLD}</ab>'))
    document, xml = through_tei(project, tmp_path)
    assert '<ab n="7">' in xml
    assert next(document.words()).labels[0].analysis["category"] == "verb"


def test_a_whole_book_with_scattered_changes_is_aligned_word_for_word(data):
    old = [consonants(word.form) for word in read_documents(data / "tei" / "332.xml")[0].words()]
    chance = random.Random(0)
    new, truth = [], {}
    for at, form in enumerate(old):
        luck = chance.random()
        if luck < 0.01:
            new.append("ܙܙܙ")
        if luck < 0.99:
            truth[len(new)] = at
            new.append(form + "ܘ" * (0.5 < luck < 0.52))
    in_order, moved = align(old, new)
    right = sum(truth.get(at) == was for at, was in in_order.items())
    assert right > 0.999 * len(truth)
    assert not moved


def test_the_command_can_say_what_would_change_and_then_change_it(project, tmp_path, capsys):
    import_documents(project.editor, read_pasted(OLD))
    path = tmp_path / "new.txt"
    path.write_text(NEW, encoding="utf-8")
    command = ["project", "revise", project.store.location, str(path)]
    assert main([*command, "--dry-run", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["examples"][0] == ["ܡܠܟܟܐ", "ܡܠܟܐ", "line 1"]
    assert main([*command, "--text", "Genesis"]) == 1
    assert " ".join(project.wording()) == OLD
    assert main(command) == 0
    assert " ".join(project.wording()) == NEW


def test_one_passage_does_not_take_the_place_of_the_whole_text(project):
    text_id = project.add(OLD)
    with pytest.raises(NuharaError, match="only 2 of this text's 11 words"):
        import_edition(project.editor, text_id, read_pasted("ܐܡܪ ܡܠܟܐ ܠܗ.")[0])
    assert len(project.words()) == 11

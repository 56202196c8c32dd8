from nuhara.corpus.document import Flag
from nuhara.corpus.editing.corrected_edition import import_edition
from nuhara.corpus.editing.spans import mark_span, words_from
from nuhara.corpus.editing.word_edits import insert_words, rewrite_word
from nuhara.corpus.formats import read_pasted


def marked(project):
    with project.store.read() as db:
        words = words_from(db, project.words()[0].id)
    return [word.form for word in words if Flag.FOREIGN in word.flags]


def test_a_span_stays_whole_when_its_words_are_split_or_added_to(project):
    project.add("ܐܡܪ ܩܘܪܝܐܠܝܣܘܢ ܐܡܝܢ ܠܗ")
    ids = [word.id for word in project.words()]
    mark_span(project.editor, ids[1:3], Flag.FOREIGN)
    rewrite_word(project.editor, ids[1], "ܩܘܪܝ ܐܠܝܣܘܢ")
    insert_words(project.editor, ids[2], "ܟܐ", before=True)
    insert_words(project.editor, ids[2], "ܕܝܢ")
    assert marked(project) == ["ܩܘܪܝ", "ܐܠܝܣܘܢ", "ܟܐ", "ܐܡܝܢ"]
    for _ in range(3):
        project.editor.undo()
    assert marked(project) == ["ܩܘܪܝܐܠܝܣܘܢ", "ܐܡܝܢ"]


def test_an_editions_new_words_between_two_spans_join_neither(project):
    project.add("ܐܡܝܢ ܐܡܪ ܐܘܫܥܢܐ ܠܗ")
    words = project.words()
    for word in words[0], words[2]:
        mark_span(project.editor, [word.id], Flag.FOREIGN)
    [edition] = read_pasted("ܐܡܝܢ ܟܬܒ ܣܦܪܐ ܛܒܐ ܐܘܫܥܢܐ ܠܗ")
    import_edition(project.editor, words[0].text_id, edition)
    assert marked(project) == ["ܐܡܝܢ", "ܐܘܫܥܢܐ"]

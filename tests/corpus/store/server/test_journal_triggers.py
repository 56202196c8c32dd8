"""An annotator with a database client of their own can change nothing without its history."""

import json
import time

import psycopg
import pytest
from psycopg.errors import InsufficientPrivilege

from nuhara.corpus.document import Flag
from nuhara.corpus.editing import notes, structure, word_edits
from nuhara.corpus.editing.corrected_edition import import_edition
from nuhara.corpus.editing.text_metadata import edit_metadata
from nuhara.corpus.editing.translations import write_translation
from nuhara.corpus.editing.word_history import word_history
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import WordGloss
from nuhara.corpus.store.analyses import id_of_analysis
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.tables import metadata
from nuhara.corpus.store.tables.dictionary import entries, merged_entries
from nuhara.corpus.store.tables.editing import apparatus, word_vowels
from nuhara.corpus.team.assignments import assign
from nuhara.errors import NuharaError
from nuhara.learning.retraining import refresh_suggestions, retrain
from nuhara.morph.model_file import load_model
from tests.corpus.store.builders import (
    LINES,
    analysis,
    decided,
    document,
    stored_sentences,
    stored_words,
)
from tests.learning import made_up

# The machine's guesses, and what only their author reads.
WITHOUT_HISTORY = {"suggestions", "stamps", "undo_steps", "models", "settings"}


def work(editor, team):
    """One gesture of each kind. Returns how many."""
    ids = team.ids
    editor.annotate("Accept", {ids[0]: decided("ܐܡܪ"), ids[8]: decided("ܡܠܟܐ")}, commit=ids[0])
    editor.annotate("Correct", {ids[0]: decided("ܐܡܪ", "verb")}, glosses={ids[0]: WordGloss("say")})
    notes.set_second_analysis(editor, ids[1], analysis("ܡܠܟܐ", "particle"))
    notes.swap_analyses(editor, ids[1])
    notes.write_note(editor, ids[3], 'A "note"\twith \\ and\n𝔘 \u2028')
    notes.set_flag(editor, ids[0], Flag.DOUBT, True)
    notes.set_flag(editor, ids[0], Flag.FOREIGN, True)
    structure.split_sentence(editor, ids[5])
    structure.rename_text(editor, team.text_id, "100% a letter")
    structure.weigh_text(editor, team.text_id, 0.1 + 0.2)
    word_edits.rewrite_word(editor, ids[2], "ܠܗ ܗܘ")
    word_edits.join_with_next(editor, ids[3])
    word_edits.insert_words(editor, ids[6], "ܛܒܐ")
    word_edits.delete_word(editor, ids[8])
    import_edition(editor, team.text_id, document([*LINES[:2], "ܘܩܪܐ ܡܠܟܬܐ ܪܒܬܐ"]))
    with editor.gesture("Save entry") as gesture:
        for table in (entries, merged_entries):
            gesture.put(table, [dict.fromkeys(table.c.keys(), "ܐ")])
    with editor.gesture("Point and annotate") as gesture:
        vowels = {"word_id": ids[0], "author": editor.author, "form": "ܐܶܡܰܪ", "made_at": 1}
        gesture.put(word_vowels, [vowels])
        gesture.put(apparatus, [{"word_id": ids[0], "text": "B omits"}])
    write_translation(editor, ids[0], "He said")
    edit_metadata(editor, [team.text_id], {"author": "Aphrahat"})
    (text_id,) = import_documents(editor, [document(["ܫܠܡܐ ܠܟ"], confidence=1e-7)]).text_ids
    structure.remove_text(editor, text_id)
    return 21


def contents(team):
    return {
        name: sorted(team.sql("lead", f'SELECT t::text FROM "{name}" t'))
        for name in metadata.tables
    }


@pytest.mark.parametrize("blind", [False, True])
def test_an_annotator_can_do_undo_and_redo_every_kind_of_work(team, blind):
    assign(team.lead, [team.text_id], ["john", "anna"], blind=blind)
    start = stored_sentences(team.url("lead"))
    steps = work(team.john, team)
    end = stored_sentences(team.url("lead"))
    assert all(team.john.undo() for _ in range(steps))
    assert stored_sentences(team.url("lead")) == start != end
    assert all(team.john.redo() for _ in range(steps))
    assert stored_sentences(team.url("lead")) == end
    assert check_project(team.lead.store) == []
    with team.john.store.read() as db:
        assert word_history(db, team.john.store.scheme, team.ids[0])[-1].label == "Accept"


def test_an_annotator_can_retrain_and_renew_suggestions(team):
    assign(team.lead, [team.text_id], ["john", "anna"], blind=True)
    store = team.john.store
    made_up.add(store, "john", made_up.document(60), analyzer=load_model())
    assert retrain(store, "john").took_over
    refresh_suggestions(store, "john")
    idiom = stored_sentences(team.url("john"))[-1].words[2]
    assert idiom.suggestion.analysis == made_up.IDIOM
    assert check_project(team.lead.store) == []


def is_refused(team, statement):
    try:
        team.sql("john", statement)
    except InsufficientPrivilege:
        return True
    return False


def test_no_table_can_be_changed_without_history(team):
    work(team.john, team)
    before = contents(team)
    others = {str: "{} || 'x'", bytes: "{} || 'x'", bool: "NOT {}"}
    for name in metadata.tables.keys() - WITHOUT_HISTORY:
        assert is_refused(team, f"TRUNCATE {name}")
        assert is_refused(team, f"DELETE FROM {name}"), name
        for column in metadata.tables[name].c:
            value = others.get(column.type.python_type, "coalesce({}, 0) + 100").format(column.name)
            assert is_refused(team, f"UPDATE {name} SET {column.name} = {value}"), column
    assert contents(team) == before


def test_nothing_can_be_added_without_history(team):
    word_edits.delete_word(team.lead, team.ids[8])
    structure.join_with_previous(team.lead, team.ids[3])
    text, word = team.text_id, team.ids[0]
    for statement in (
        f"words VALUES (1, {text}, 1, 'ܐ', '', '', '', 'ܐ', '')",
        f"sentences VALUES (1, {text}, 1, 'x')",
        # As if part of a new text, these would stand in the way of undo.
        f"words VALUES ({team.ids[8]}, 1, 1, 'ܐ', '', '', '', 'ܐ', '')",
        f"sentences VALUES ({team.ids[3]}, 1, 1, 'x')",
        "texts VALUES (1, 'x', '', 'present', 1, 1)",
        f"annotations VALUES ({word}, 'john', 0, 1, '', '', 1, '', 1, '', 1, true, 1, 1, '', '')",
        f"notes VALUES ({word}, 1, 'john', 'x', 1)",
        f"doubts VALUES ({word}, 'john')",
        f"commits VALUES ({word}, 'john', 1)",
        f"word_flags VALUES ({word}, 'foreign')",
        f"editions VALUES ({text}, 'tei', '')",
        "entries VALUES ('a', '', '', '', '', '', '')",
        "merged_entries VALUES ('a', '', 'b', '')",
        "overruled VALUES (1, 1)",
        "forks VALUES ('words', '[1]', 1)",
        "gestures VALUES (1, 'anna', 'Accept', 1, NULL)",
        "gestures VALUES (1, 'john', 'Accept', 1, NULL, 'fitting')",
        "unrecorded_changes (row_key) VALUES ('[]')",
    ):
        assert is_refused(team, f"INSERT INTO {statement}"), statement


class Client:
    """Edits the first word and writes the journal by hand."""

    def __init__(self, team):
        self.db, self.word = psycopg.connect(team.url("john")), team.ids[0]
        ((self.old,),) = self.db.execute(f"SELECT to_json(words) FROM words WHERE id = {self.word}")
        self.new = {**self.old, "form": "ܐܒ"}

    def commit(self, steps):
        steps(self)
        self.db.commit()

    def edit(self, form="ܐܒ"):
        self.db.execute("UPDATE words SET form = %s WHERE id = %s", [form, self.word])

    def gesture(self, made_at=1):
        self.db.execute("INSERT INTO gestures VALUES (1, 'john', 'Edit word', %s)", [made_at])

    def change(self, **other):
        row = {"gesture": 1, "number": 0, "table": "words", "word": self.word}
        row |= {"before": self.old, "after": self.new, **other}
        values = [json.dumps(each) if isinstance(each, dict) else each for each in row.values()]
        self.db.execute("INSERT INTO changes VALUES (%s, %s, %s, %s, %s, %s)", values)


@pytest.fixture
def client(team):
    client = Client(team)
    yield client
    client.db.close()


@pytest.mark.parametrize("claimed", [1, 2**63 - 1])
def test_a_true_history_is_accepted_and_dated_by_the_server(team, client, claimed):
    start = time.time_ns()
    client.edit()
    client.gesture(claimed)
    client.change()
    client.db.commit()
    assert stored_words(team.url("lead"))[0].form == "ܐܒ"
    assert check_project(team.lead.store) == []
    ((made_at,),) = team.sql("lead", "SELECT made_at FROM gestures WHERE id = 1")
    assert start < made_at < time.time_ns()


FALSE_HISTORIES = {
    "no change": lambda c: (c.gesture(), c.change()),
    "no row": lambda c: (c.edit(), c.gesture()),
    "no gesture": lambda c: (c.edit(), c.change()),
    "wrong before": lambda c: (c.edit(), c.gesture(), c.change(before={**c.old, "form": "x"})),
    "no before": lambda c: (c.edit(), c.gesture(), c.change(before=None)),
    "wrong after": lambda c: (c.edit("x"), c.gesture(), c.change()),
    "wrong word": lambda c: (c.edit(), c.gesture(), c.change(word=c.word + 1)),
    "wrong table": lambda c: (c.edit(), c.gesture(), c.change(table="sentences")),
    "twice": lambda c: (c.edit(), c.gesture(), c.change(), c.change(number=1)),
    "changed again": lambda c: (c.edit(), c.gesture(), c.change(), c.edit("x")),
    "earlier gesture": lambda c: (c.gesture(), c.db.commit(), c.edit(), c.change()),
    "out of order": lambda c: (
        *(c.edit(), c.edit(c.old["form"]), c.gesture()),
        *(c.change(number=1), c.change(number=0, before=c.new, after=c.old)),
    ),
    "checked early": lambda c: (c.db.execute("SET CONSTRAINTS ALL IMMEDIATE"), c.edit()),
    "own table": lambda c: (c.db.execute("CREATE TEMP TABLE annotations ()"), c.edit()),
    "own trigger": lambda c: c.db.execute(
        """CREATE TEMP TABLE words (id bigint);
        CREATE TRIGGER t AFTER UPDATE ON words FOR EACH ROW EXECUTE FUNCTION note_change()"""
    ),
}


@pytest.mark.parametrize("steps", FALSE_HISTORIES.values(), ids=FALSE_HISTORIES)
def test_a_false_history_is_refused(team, client, steps):
    with pytest.raises(InsufficientPrivilege):
        client.commit(steps)
    assert stored_words(team.url("lead"))[0].form == client.old["form"]
    assert check_project(team.lead.store) == []


def test_an_analysis_cannot_be_passed_off_as_another(team):
    team.sql("john", f"INSERT INTO analyses VALUES ({id_of_analysis(analysis('ܐܡܪ'))}, '{{}}')")
    with pytest.raises(NuharaError, match="another analysis is stored"):
        team.anna.annotate("Accept", {team.ids[0]: decided("ܐܡܪ")})

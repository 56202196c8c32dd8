"""A project on a server, as each released format left it, with that format's own rules."""

from pathlib import Path

import psycopg
import pytest

from nuhara.corpus.editing.word_edits import rewrite_word
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.integrity_check import check_project
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.people import admit_person, list_admitted, role_exists
from nuhara.errors import NuharaError
from tests.corpus.store.builders import decided, document, stored_words
from tests.postgres import PASSWORD

DUMPS = sorted(Path(__file__).with_name("server_formats").iterdir())
_OWN = "relnamespace = 'public'::regnamespace"
_RULES = (
    f"""SELECT relname, relkind, relowner, relrowsecurity FROM pg_class WHERE {_OWN}""",
    f"""SELECT relname, grantee, privilege_type FROM pg_class, aclexplode(relacl) WHERE {_OWN}""",
    f"""SELECT relname, attname, atttypid, attnotnull, attacl::text[] FROM pg_attribute
        JOIN pg_class ON oid = attrelid WHERE {_OWN} AND relkind = 'r' AND NOT attisdropped""",
    "SELECT * FROM pg_policies",
    "SELECT pg_get_triggerdef(oid) FROM pg_trigger",
    """SELECT pg_get_functiondef(oid), proowner, proacl::text FROM pg_proc
        WHERE pronamespace = 'public'::regnamespace""",
)


def rules(url):
    with psycopg.connect(url) as db:
        return [sorted(map(str, db.execute(query))) for query in _RULES]


@pytest.fixture(scope="module")
def new_rules(postgres):
    url = postgres.url(postgres.new_database())
    with Store.create(url) as store:
        for role in ("anna", "john"):
            admit_person(store, role, PASSWORD)
        if not role_exists(store, "deputy"):
            postgres.execute(f"CREATE ROLE deputy LOGIN PASSWORD '{PASSWORD}' IN ROLE lead")
    return rules(url)


@pytest.fixture(params=DUMPS, ids=lambda path: path.stem)
def old(request, postgres, new_rules):
    """Gives each role's address."""
    database = postgres.new_database()
    with psycopg.connect(postgres.url(database)) as db:
        db.execute(request.param.read_text(encoding="utf-8"))
    return lambda role: postgres.url(database, role)


def test_an_annotator_who_comes_first_is_sent_to_the_lead(old):
    before = rules(old("lead"))
    with pytest.raises(NuharaError, match=r"older Nuhara.*Ask the lead to update Nuhara and open"):
        Store.open(old("john"))
    assert rules(old("lead")) == before


@pytest.mark.parametrize("lead", ["lead", "deputy"])
def test_a_migrated_project_has_the_tables_rules_and_rights_of_a_new_one(old, new_rules, lead):
    with Store.open(old(lead)) as store:
        assert list_admitted(store) == ["anna", "john"]
        assert check_project(store) == []
    assert rules(old("lead")) == new_rules


def test_annotators_go_on_where_they_were(old):
    first, second, *others = stored_words(old("lead"))
    assert first.annotation_by("john").analysis["stem"] == "ܐܡܪ"
    with Store.open(old("anna")) as store:
        anna = Editor(store, "anna")
        assert anna.undo().label == "Undo: Delete word"
        assert len(stored_words(old("anna"))) == len(others) + 3
        anna.annotate("Accept", {second.id: decided("ܡܠܟܐ")})
        rewrite_word(anna, first.id, "ܐܡܪܬ")
        import_documents(anna, [document(["ܫܠܡܐ ܠܟ"])])
    with Store.open(old("lead")) as store:
        assert check_project(store) == []

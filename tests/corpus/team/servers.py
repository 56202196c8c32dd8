"""Colleagues in one small project on a server."""

import psycopg
import pytest

from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.people import admit_person
from tests.corpus.store.builders import document, stored_words
from tests.postgres import PASSWORD


class Team:
    def __init__(self, server):
        self.server, self.database = server, server.new_database()
        self.lead = Editor(Store.create(self.url("lead")), "Mary")
        (self.text_id,) = import_documents(self.lead, [document()]).text_ids
        self.ids = [word.id for word in stored_words(self.url("lead"))]
        for role in ("john", "anna"):
            admit_person(self.lead.store, role, PASSWORD)
        self.john, self.anna = (Editor(Store.open(self.url(r)), "?") for r in ("john", "anna"))

    def url(self, role):
        return self.server.url(self.database, role)

    def sql(self, role, statement):
        """Bypasses Nuhara, as any database client could."""
        with psycopg.connect(self.url(role)) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else cursor.rowcount


@pytest.fixture
def team(postgres):
    team = Team(postgres)
    yield team
    for editor in (team.lead, team.john, team.anna):
        editor.store.close()

import itertools

import pytest

from tests.corpus.worksheet.samples import TEXT, Agreeing, Project


@pytest.fixture
def analyzer():
    return Agreeing()


@pytest.fixture
def make_project(tmp_path):
    made, numbers = [], itertools.count()

    def make(sentences=TEXT, **details):
        made.append(Project(tmp_path / f"{next(numbers)}.nuhara", sentences, **details))
        return made[-1]

    yield make
    for each in made:
        each.store.close()


@pytest.fixture
def project(make_project):
    return make_project(analyzer=Agreeing())

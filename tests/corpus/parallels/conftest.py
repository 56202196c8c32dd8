from tests.corpus.search.projects import project  # noqa: F401

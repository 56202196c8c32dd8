from tests.corpus.team.servers import team  # noqa: F401

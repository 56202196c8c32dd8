from tests.corpus.team.copies import copy, ids, mary  # noqa: F401
from tests.corpus.team.servers import team  # noqa: F401

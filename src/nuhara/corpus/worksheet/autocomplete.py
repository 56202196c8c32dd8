"""The headwords and roots that a project has used, for completion."""

import json
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from sqlalchemy import select

from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.annotation import analyses
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer

_LAST_CHARACTER = "\U0010ffff"
_OFFERED = 8
_BATCH = 100


class Vocabulary:
    def __init__(self, names: Iterable[str]) -> None:
        self._counts: dict[str, Counter[str]] = {name: Counter() for name in names}
        self._sorted: dict[str, list[str]] = {}

    @classmethod
    def of_project(cls, store: Store, analyzer: Analyzer | None = None) -> "Vocabulary":
        """From every distinct analysis and the model's lexicon. Read it off the window's thread."""
        from nuhara.morph.model import Model  # Here, so that the lens opens without the engine.

        vocabulary = cls(each.name for each in store.scheme.fields if each.kind == "text")
        if vocabulary._counts:
            with store.read() as db:
                for batch in db.scalars(select(analyses.c.content)).partitions(_BATCH):
                    for content in batch:
                        vocabulary._count(json.loads(content))
                    # The window's thread needs the interpreter many times for each paint.
                    time.sleep(0.001)
        for lexeme in analyzer.lexicon.lexemes[:] if isinstance(analyzer, Model) else ():
            vocabulary._count({"headword": lexeme.headword, "root": lexeme.root})
        return vocabulary

    def add(self, analysis: Analysis) -> None:
        self._count(analysis.as_dict())

    def complete(self, name: str, typed: str) -> list[str]:
        """Those with the most distinct analyses first, which are the commoner words."""
        counts = self._counts.get(name, Counter())
        if len(self._sorted.get(name, ())) != len(counts):
            self._sorted[name] = sorted(counts)
        known = self._sorted.get(name, [])
        found = known[bisect_left(known, typed) : bisect_left(known, typed + _LAST_CHARACTER)]
        return sorted(found, key=lambda value: (value != typed, -counts[value]))[:_OFFERED]

    def _count(self, values: dict[str, str]) -> None:
        for name, counts in self._counts.items():
            if value := values.get(name):
                counts[value] += 1

"""Searching by what words mean: as people have said, or else as the dictionary has it."""

from functools import cached_property

import numpy as np
from sqlalchemy import Connection, select

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import DECIDING
from nuhara.corpus.dictionary.glosses import gloss_of
from nuhara.corpus.search.analysis_table import ENTRY
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.phrases import phrase_test
from nuhara.corpus.search.string_table import Mask, Numbers
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.precedence import own_gloss
from nuhara.corpus.store.tables.dictionary import word_glosses


class GlossColumn:
    """Each word's gloss, as an export gives it."""

    def __init__(self, db: Connection, index: Index) -> None:
        self._db, self._index = db, index

    def matching(self, _: str, phrase: str) -> Mask:
        """An empty phrase finds the words that have no meaning."""
        texts, numbers = self.column
        has_phrase = phrase_test(phrase)
        table = np.array(
            [has_phrase(each) if phrase and each else each == phrase for each in texts]
        )
        return table[numbers]

    @cached_property
    def column(self) -> tuple[list[str], Numbers]:
        """The glosses, and for each row of the index the number of its own."""
        index, dictionary = self._index, Dictionary.load(self._db)
        groups, analyses = index.vocabulary.readings.grouped((*DECIDING, ENTRY))
        texts = [gloss_of(dictionary, each, each[ENTRY]).meaning for each in analyses]
        numbers = groups[index.best.reading]
        glossed = self._db.scalars(select(word_glosses.c.word_id).distinct()).all()
        own = {key: own_gloss(word) for key, word in load_words(self._db, glossed).items()}
        rows = index.places.rows_of(np.array(list(own), np.int64))
        for row, text in zip(rows.tolist(), own.values(), strict=True):
            if row >= 0 and text:
                numbers[row] = len(texts)
                texts.append(text)
        return texts, numbers

"""The rows of an index that there are to decide."""

import numpy as np

from nuhara.corpus.document import UNANALYSABLE
from nuhara.corpus.search.index import Index
from nuhara.corpus.search.string_table import Mask
from nuhara.corpus.store.progress_queries import flagged_words
from nuhara.corpus.store.store import Store


def unit_rows(store: Store, index: Index) -> Mask:
    """Every word, or each sentence's first if sentences are labelled, unless it is unanalysable."""
    by_sentence = store.scheme.target == "sentence"
    is_unit = index.wording.opens.copy() if by_sentence else np.ones(len(index), bool)
    is_unit[index.bounds - 1] = False
    with store.read() as db:
        flagged = index.places.rows_of(np.array(flagged_words(db, *UNANALYSABLE), np.int64))
    is_unit[flagged[flagged >= 0]] = False
    return is_unit

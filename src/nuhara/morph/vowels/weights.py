"""The weights of the vocaliser, and the scores that they give to letters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nuhara.morph.vowels.chain import FORBIDDEN, Chain, Scores
from nuhara.morph.vowels.features import Form, features_of
from nuhara.morph.vowels.signs import LONG_E, E, O, U, Vowel

COLUMNS = 8
TO_VOWELS = np.eye(COLUMNS, len(Vowel), dtype=np.float32)
"""Eastern ē and o score as e and u plus the last column, so each tradition teaches the other."""
TO_VOWELS[[E, U, -1], [LONG_E, O, O]] = 1
UNIT = np.float32(1 / 16)
"""What one step of a stored weight is worth."""

_PENALTIES = np.where(
    np.arange(1 << len(Vowel))[:, None] >> np.arange(len(Vowel)) & 1, 0, FORBIDDEN
).astype(np.float32)


def penalties(allowed: NDArray[Any]) -> Scores:
    """From sets of vowels to scores that rule out the others."""
    scores: Scores = _PENALTIES[allowed]
    return scores


@dataclass(frozen=True)
class Weights:
    templates: tuple[str, ...]
    table: NDArray[np.int8]
    steps: Scores

    def chain(self, forms: Sequence[Form], allowed: Sequence[Sequence[int]]) -> Chain:
        rows, kinds = features_of(forms, self.templates, len(self.table).bit_length() - 1)
        sums = self.table.take(rows.T, axis=0).sum(axis=0, dtype=np.int16)
        sets = np.array([each for word in allowed for each in word])
        sizes = np.array([len(form.letters) for form in forms])
        is_letter = np.arange(sizes.max()) < sizes[:, None]
        scores = np.zeros((*is_letter.shape, len(Vowel)), np.float32)
        scores[is_letter] = sums @ (TO_VOWELS * UNIT) + penalties(sets)
        steps = np.zeros((*scores.shape, len(Vowel)), np.float32)
        steps[is_letter] = self.steps[kinds]
        return Chain(scores, steps)


def restricted(chain: Chain, allowed: Sequence[Sequence[int]]) -> Chain:
    size = chain.scores.shape[1]
    sets = np.array([(*word, *[-1] * (size - len(word))) for word in allowed])
    return chain._replace(scores=chain.scores + penalties(sets))

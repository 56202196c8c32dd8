"""The confidence in each word's best reading, with any reason for doubt that its marks give."""

import numpy as np

from nuhara.morph.analyzer import DOUBTED, Doubt
from nuhara.morph.doubt.calibrator import Calibrator
from nuhara.morph.doubt.mark_conflicts import MarkConflicts
from nuhara.morph.doubt.predictors import PredictorReader
from nuhara.morph.engine.arrays import Bools, Floats
from nuhara.morph.engine.decoding.candidate_cache import CandidateCache
from nuhara.morph.engine.decoding.decoder import RankedWords


class Assessor:
    def __init__(self, calibrator: Calibrator, cache: CandidateCache) -> None:
        self._calibrator = calibrator
        self._predictors, self._conflicts = PredictorReader(cache.generator), MarkConflicts(cache)

    def __call__(self, ranked: RankedWords, guessed: Bools) -> tuple[Floats, dict[int, Doubt]]:
        confidence = self._calibrator.confidence(self._predictors.read(ranked))
        words = ranked.words[ranked.wanted]
        best = ranked.lattice.options.take(ranked.best[ranked.wanted])
        pointing = words["pointing"]
        vowels, dots = self._conflicts.vowels(best, pointing), self._conflicts.dots(best, pointing)
        confidence[vowels | dots | guessed] *= DOUBTED
        is_open = (words["reach"] < 1) | (words["listed"] > 1) | (best["source"] >= 0)
        confidence[~is_open] = 1
        places = np.flatnonzero((vowels | dots) & is_open).tolist()
        return confidence, {at: Doubt.VOWELS if vowels[at] else Doubt.DOTS for at in places}

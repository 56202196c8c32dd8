"""Compare candidates with constraints or labels, many at a time."""

from collections.abc import Sequence

import numpy as np

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.engine.arrays import Bools, Floats, Ints, Keys, Records
from nuhara.morph.engine.candidates.generator import GUESS, CandidateGenerator
from nuhara.morph.engine.lexicon.letter_codes import text_keys
from nuhara.morph.engine.lexicon.lexicon import STEM_FIELDS, SUFFIX_FIELDS

_TAG_FIELDS = STEM_FIELDS + SUFFIX_FIELDS
_SEGMENTS = ("prefix", "stem", "suffix")
_NUMBERED = (*_TAG_FIELDS, *_SEGMENTS)
_FIELDS = (*_NUMBERED, "headword", "root")
_FREE, _UNSEEN = -1, -2
# The segments and the category say most about the other fields, so they are the last to give way.
_COSTS = np.array([4 if name in (*_SEGMENTS, "category") else 1 for name in _NUMBERED], np.float32)
_HEADWORD_COST = np.float32(3)


def in_full(analysis: Analysis) -> Constraints:
    return dict.fromkeys(_FIELDS, "") | analysis.as_dict()


class ConstraintMatcher:
    """Some sets of constraints, as numbers."""

    def __init__(self, generator: CandidateGenerator, constraints: Sequence[Constraints]) -> None:
        self._generator = generator
        places = generator.lexicon.values.places
        self._numbers = np.array(
            [
                [
                    places.get((name, each[name]), _UNSEEN) if name in each else _FREE
                    for name in _TAG_FIELDS
                ]
                + [len(each[name]) if name in each else _FREE for name in _SEGMENTS]
                for each in constraints
            ],
            np.int32,
        ).reshape(len(constraints), len(_NUMBERED))
        self._spelled = {
            name: (
                np.array([name in each for each in constraints]),
                text_keys([each.get(name, "") for each in constraints]),
            )
            for name in ("headword", "root", "stem")
        }

    def mismatch(self, which: Ints, candidates: Records) -> Floats:
        """Each candidate's distance from the constraints that `which` numbers: 0 if it meets them.

        A guess has any root.
        """
        tags, rules = self._generator.tags, self._generator.rules
        suffix, lexeme = candidates["suffix"], candidates["lexeme"]
        have = np.column_stack(
            [
                tags.values.take(candidates["tag"], axis=0),
                tags.suffix_values.take(suffix, axis=0),
                *(candidates["start"], candidates["size"], tags.suffix_size[suffix]),
            ]
        )
        want = self._numbers.take(which, axis=0)
        mismatch: Floats = ((have != want) & (want != _FREE)) @ _COSTS

        def differs(name: str, have: Keys) -> Bools:
            fixed, keys = self._spelled[name]
            found: Bools = fixed[which] & (keys[which] != have)
            return found

        mismatch += _HEADWORD_COST * differs("headword", candidates["headword"])
        mismatch += differs("stem", candidates["stem"])
        roots = np.append(rules.lexeme_root, np.uint64(0))[lexeme]
        mismatch += differs("root", roots) & (lexeme != GUESS)
        return mismatch

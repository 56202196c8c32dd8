"""Which weights a model has, and what they start as."""

import numpy as np

from nuhara.morph.engine.lexicon.lexicon import Lexicon
from nuhara.morph.engine.scoring import network, word_scorer
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.weights import Weights, unpacked

_LARGEST_TABLES = {"word.hashed": 1 << 17, "context.hashed": 1 << 21}
_ENTRIES_FOR_LARGEST = 20_000


def untrained(lexicon: Lexicon, feature_set: FeatureSet, random: np.random.Generator) -> Weights:
    weights = word_scorer.initial_weights(feature_set, random) | network.initial_weights(
        feature_set, random
    )
    weights |= {name: np.zeros(1, np.float32) for name in _LARGEST_TABLES}
    # For each familiarity: the words whose truth was among their options, and all the words.
    weights["reach"] = np.array([[0.2, 0.8, 1.7, 1.9], [2, 2, 2, 2]], np.float32)
    weights |= {
        name: np.zeros(shape, np.float32)
        for name, shape in _embeddings(lexicon, feature_set).items()
    }
    weights["in.values"][:] = random.normal(0, 0.1, weights["in.values"].shape)
    return weights


def enlarged(weights: Weights, lexicon: Lexicon, feature_set: FeatureSet) -> Weights:
    """A copy of the weights, with room for everything in the lexicon."""
    weights = unpacked(weights)
    for name, largest in _LARGEST_TABLES.items():
        wanted = largest * (len(lexicon.entries) + 20) // _ENTRIES_FOR_LARGEST
        wanted = min(1 << wanted.bit_length(), largest)
        # A key's slot is its low bits, so a table that is repeated gives the same weights.
        weights[name] = np.tile(weights[name], max(wanted // len(weights[name]), 1))
    for name, (rows, _) in _embeddings(lexicon, feature_set).items():
        weights[name] = np.pad(weights[name], ((0, rows - len(weights[name])), (0, 0)))
    return weights


def _embeddings(lexicon: Lexicon, feature_set: FeatureSet) -> dict[str, tuple[int, int]]:
    rows = {
        "values": len(lexicon.values),
        "tag": len(lexicon.tags),
        "suffix": len(lexicon.suffixes),
        "prefix": len(lexicon.prefixes),
    }
    shapes = {f"word.{part}": (count, feature_set.word_hidden) for part, count in rows.items()}
    for part, count in (rows | {"lexeme": len(lexicon.lexemes) + 1}).items():
        shapes |= {f"{side}.{part}": (count, feature_set.network_width) for side in ("in", "out")}
    return shapes

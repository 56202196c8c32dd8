"""Whether this program reads a saved model as the program that trained it did."""

from collections.abc import Iterator, Mapping

import numpy as np

from nuhara.morph.engine.arrays import key_of
from nuhara.morph.engine.lexicon import diacritics
from nuhara.morph.engine.lexicon.counts import LEVELS_PER_NAT
from nuhara.morph.engine.lexicon.letter_codes import letters_of, outline_keys, text_keys
from nuhara.morph.engine.lexicon.lexicon import (
    ENTRY,
    FIRST_SLOT,
    PATTERN,
    RULE,
    STEM_FIELDS,
    SUFFIX_FIELDS,
    Lexeme,
)
from nuhara.morph.engine.lexicon.stem_patterns import ANY_RUN, SLOTS, Change
from nuhara.morph.engine.scoring import context_features, word_scorer
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.weights import STEPS

_EVERY_LETTER = ["ܐܒܓܕܗܘܙܚܛܝܟܠܡܢܣܥܦܨܩܪܫܬ-x"]


def encodings() -> dict[str, str]:
    """How a model's lists and arrays are written. A function is known by one of its results.

    To change one of these, convert the models that record the old one as they are loaded.
    """
    vowels = (
        diacritics.NO_VOWEL,
        diacritics.A,
        diacritics.LONG_A,
        diacritics.E,
        diacritics.I,
        diacritics.U,
    )
    states = (*diacritics.Seyame, *diacritics.Style, *diacritics.Dots)
    parts = {
        "hash function": key_of(np.array([12345]), np.array([-6]), 7),
        "salting": context_features.salted_keys(
            np.array([[12345]], np.uint64), context_features.multipliers([6])
        )[0],
        "spelling keys": text_keys(_EVERY_LETTER),
        "outline keys": outline_keys(letters_of(_EVERY_LETTER)),
        "stem fields": STEM_FIELDS,
        "suffix fields": SUFFIX_FIELDS,
        "lexemes": Lexeme._fields,
        "changes": (*Change._fields, ANY_RUN, SLOTS, FIRST_SLOT),
        "entries": _columns(ENTRY),
        "patterns": _columns(PATTERN),
        "rules": _columns(RULE),
        "vowels": (diacritics.STRIDE, diacritics.REACH, *vowels),
        "points": (diacritics.HARD, diacritics.SOFT, diacritics.SILENT),
        "marks": (f"{each.name}={each.value}" for each in states),
        "scales": (STEPS, word_scorer.UNIT, LEVELS_PER_NAT),
    }
    return {name: " ".join(map(str, each)) for name, each in parts.items()}


def missing_parts(feature_set: FeatureSet, recorded: Mapping[str, str]) -> list[str]:
    """What a model with those features and encodings needs, and this program does not have."""
    own = encodings()
    views = [each.views for each in feature_set.among_words]
    for templates in feature_set.between_options.values():
        views += [f"{each.left} {each.right}" for each in templates]
    needs = (
        ("input", feature_set.word_inputs, word_scorer.INPUTS),
        ("feature", feature_set.word_features, word_scorer.FEATURES),
        ("view", " ".join(views).split(), context_features.VIEWS),
        ("cue", feature_set.cue_salts, context_features.CUES),
        ("link", feature_set.between_options, context_features.LINKS),
        ("encoding", recorded, [name for name in own if own[name] == recorded.get(name)]),
    )
    return [
        f"the {kind} “{name}”"
        for kind, wanted, known in needs
        for name in sorted(set(wanted).difference(known))
    ]


def _columns(dtype: np.dtype[np.void]) -> Iterator[str]:
    for name in dtype.names or ():
        yield f"{name}{dtype[name].base.str}x{dtype[name].itemsize // dtype[name].base.itemsize}"

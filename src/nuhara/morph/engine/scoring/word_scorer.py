"""Score a word's candidates on the word alone: its counts, its spelling and its marks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nuhara.morph.engine.arrays import Bools, Floats, Ints, Keys, Records, key_of
from nuhara.morph.engine.candidates.generator import EVIDENCE, GUESS, CandidateGenerator
from nuhara.morph.engine.lexicon.counts import (
    LEXICAL,
    POINTED,
    POINTED_BY_FORM,
    POINTED_BY_LEXEME,
    Rows,
    entry_key,
    pick,
)
from nuhara.morph.engine.lexicon.diacritics import EACH_LETTER, Dots, Seyame, Style, span
from nuhara.morph.engine.lexicon.tags import DOT_ABOVE, DOT_BELOW, DOT_FEMININE, Tags
from nuhara.morph.engine.scoring.feature_set import FeatureSet
from nuhara.morph.engine.scoring.weights import Optimiser, TagEmbeddings, Weights, slots_of, summed

UNIT = 48
"""Inputs are kept as bytes, in which this stands for 1."""
_COUNTED = (*LEXICAL, "lexeme")
_SEYAME = {"sparing": Seyame.SPARING, "absent": Seyame.ABSENT, "present": Seyame.PRESENT}
_STYLES = {"partial": Style.PARTIAL, "rough": Style.ROUGH, "full": Style.FULL}
_DOTS = {
    "above": Dots.ABOVE,
    "below": Dots.BELOW,
    "feminine": Dots.FEMININE,
    "bare he": Dots.BARE_HE,
}
_FLAGS = (
    *(f"seyame {name}{due}" for due in ("", ", due") for name in _SEYAME),
    *(f"vowels {name}" for name in _STYLES),
    *(f"dot {name}{due}" for due in ("", ", due") for name in _DOTS),
)
_VOWEL_MEASURES = ("known", "exact", "any exact", "odd vowels", "odd gaps", "odd points")
_UNMARKED = (*EVIDENCE, *(f"any {name}" for name in _COUNTED))
INPUTS = (
    *_UNMARKED,
    *_FLAGS,
    *("seyame alike", "seyame unlike"),
    *(f"vowels of {stretch}, {measure}" for stretch in POINTED for measure in _VOWEL_MEASURES),
)
"""Every input that can be computed. A model takes its own by name."""
_ROW = {name: row for row, name in enumerate(INPUTS)}
_EVIDENCE_ROWS, _COUNTED_ROWS, _ANY_ROWS, _FLAG_ROWS = (
    np.array([_ROW[name] for name in names])
    for names in (EVIDENCE, _COUNTED, [f"any {name}" for name in _COUNTED], _FLAGS)
)

_INITIAL_WEIGHTS = {
    "entry": 2.5,
    "trait": 0.5,
    "any entry": 2,
    "any trait": 1,
    "guess": -7,
    "novelty": 1.6,
    "rule": 0.7,
    "stem rule": 0.7,
    "prefix": 1.5,
    "regular": 0.5,
    "seyame absent, due": -2,
    "seyame present, due": 3,
    "dot above, due": 2,
    "dot below, due": 2,
    "dot feminine, due": 8,
    "dot bare he, due": -2,
    **{
        f"vowels of {stretch}, {measure}": weight
        for stretch in POINTED
        for measure, weight in {
            "any exact": 0.4,
            "odd vowels": -0.7,
            "odd gaps": -0.3,
            "odd points": -0.2,
        }.items()
    },
    # How often this very word had these very vowels says more than that it once did.
    "vowels of entry, exact": 1.5,
}

FEATURES: dict[str, Callable[[Rows, Tags], Keys]] = {
    "tag": lambda r, t: key_of(r["tag"], r["guess"]),
    "inflection build": lambda r, t: key_of(r["inflection"] + t.build[r["tag"]], 2),
    "shape prefix": lambda r, t: key_of(t.shape[r["tag"]] + r["prefix"].astype(np.uint64), 3),
    "sort prefix size": lambda r, t: key_of(r["sort"], r["prefix"] * 32 + r["size"]),
    "sort suffix": lambda r, t: key_of(r["sort"], ~r["suffix"]),
    "change tag": lambda r, t: key_of(r["change"], r["tag"] * 2 + r["guess"]),
    "change size": lambda r, t: key_of(~r["change"], r["size"] * 2 + r["guess"]),
    "inflection marks": lambda r, t: key_of(r["inflection"] + r["seyame"], r["dots"]),
    "build dots": lambda r, t: key_of(t.build[r["tag"]], r["dots"]),
    "lexeme tag dots": lambda r, t: key_of(r["lexeme"] * (r["dots"] > 0), r["tag"], r["dots"]),
    "prefix vowels": lambda r, t: key_of(r["prefix"], span(r["vowels"], r["body"] - 1, 2), 1),
}
"""The hashed features that can be computed."""


def initial_weights(feature_set: FeatureSet, random: np.random.Generator) -> Weights:
    """A network that says nothing yet, beside linear weights that are sensible without training."""
    names, width = feature_set.word_inputs, feature_set.word_hidden
    hidden = random.normal(0, 0.2, (len(names), width)).astype(np.float32)
    hidden[[name not in _UNMARKED for name in names]] = 0
    linear = np.array([_INITIAL_WEIGHTS.get(name, 0) for name in names], np.float32)
    return {"word.hidden": hidden, "word.out": np.zeros(width, np.float32), "word.linear": linear}


class Activations(NamedTuple):
    candidates: Records
    inputs: Floats
    hidden: Floats
    slots: Ints


class WordScorer:
    def __init__(
        self, generator: CandidateGenerator, weights: Weights, feature_set: FeatureSet
    ) -> None:
        self._tags, self._counts, self._weights = generator.tags, generator.counts, weights
        self._vectors = TagEmbeddings(weights, "word", generator.tags)
        self._input_rows = np.array([_ROW[name] for name in feature_set.word_inputs])
        self._hashed = [FEATURES[name] for name in feature_set.word_features]

    def score(
        self, candidates: Records, pointing: Records, folds: Ints
    ) -> tuple[Floats, Activations]:
        """Each candidate's logit. The three arguments have a row for each candidate."""
        weights = self._weights
        rows: dict[str, Ints] = {name: candidates[name].astype(np.intp) for name in _NUMBERS}
        rows["stem"] = candidates["stem"].copy()
        inputs = self._inputs(candidates["evidence"], rows, pointing, folds).T.astype(np.float32)
        inputs *= np.float32(1 / UNIT)
        hidden = self._vectors(rows)
        hidden += inputs @ weights["word.hidden"]
        np.maximum(hidden, 0, out=hidden)
        slots = slots_of(self._features(rows, pointing), weights["word.hashed"])
        scores = hidden @ weights["word.out"] + inputs @ weights["word.linear"]
        scores += summed(weights["word.hashed"], slots)
        return scores, Activations(candidates, inputs, hidden, slots)

    def backward(self, activations: Activations, gradient: Floats, optimiser: Optimiser) -> None:
        optimiser.hashed("word.hashed", activations.slots, gradient)
        moved = np.flatnonzero(np.abs(gradient) > 0.001)
        if not len(moved):
            return
        gradient = gradient[moved].astype(np.float32)
        inputs, hidden = activations.inputs[moved], activations.hidden[moved]
        d_hidden = np.outer(gradient, self._weights["word.out"]) * (hidden > 0)
        optimiser.dense("word.out", gradient @ hidden)
        optimiser.dense("word.linear", gradient @ inputs)
        optimiser.dense("word.hidden", inputs.T @ d_hidden)
        self._vectors.backward(activations.candidates.take(moved), d_hidden, optimiser)

    def _inputs(self, evidence: Ints, rows: Rows, marks: Records, folds: Ints) -> Ints:
        inputs = np.zeros((len(INPUTS), len(evidence)), np.uint8)
        inputs[_EVIDENCE_ROWS] = evidence.T
        inputs[_ANY_ROWS] = (inputs[_COUNTED_ROWS] > 0) * np.uint8(UNIT)
        seyame, style, dots = (marks[name].copy() for name in ("seyame", "style", "dots"))
        flags = self._flags(rows, seyame, style, dots)
        inputs[_FLAG_ROWS] = np.array([flags[name] for name in _FLAGS]) * np.uint8(UNIT)
        telling = np.flatnonzero((seyame >= Seyame.ABSENT) & (inputs[_ROW["entry"]] > 0))
        if len(telling):
            keys = entry_key({name: rows[name][telling] for name in _ENTRY}, self._tags)
            with_it, without = (table(folds[telling], keys) for table in self._counts.seyame)
            present = flags["seyame present"][telling]
            inputs[_ROW["seyame alike"], telling] = np.where(present, with_it, without)
            inputs[_ROW["seyame unlike"], telling] = np.where(present, without, with_it)
        pointed = (style > 0) | (marks["points"] > 0)
        for chosen, stretches in (
            (pointed & (rows["lexeme"] != GUESS), POINTED_BY_LEXEME),
            (pointed, POINTED_BY_FORM),
        ):
            if len(places := np.flatnonzero(chosen)):
                some = {name: column[places] for name, column in rows.items()}
                both = np.stack([marks["vowels"][places], marks["points"][places]])
                for stretch in stretches:
                    for measure, values in self._vowels(stretch, some, both, folds[places]).items():
                        inputs[_ROW[f"vowels of {stretch}, {measure}"]][places] = values
        return inputs.take(self._input_rows, axis=0)

    def _flags(self, rows: Rows, seyame: Ints, style: Ints, dots: Ints) -> dict[str, Bools]:
        wanted, hers = self._tags.wants_seyame[rows["tag"]], self._tags.hers[rows["suffix"]]
        likely = (self._tags.dot_chances >= 0.2).T.take(rows["tag"], axis=1)
        above, below, she = likely[DOT_ABOVE], likely[DOT_BELOW], likely[DOT_FEMININE]
        due = {"above": above, "below": below, "feminine": hers | she, "bare he": hers}
        flags = {f"vowels {name}": style == each for name, each in _STYLES.items()}
        for name, state in _SEYAME.items():
            flags[f"seyame {name}"] = flag = seyame == state
            flags[f"seyame {name}, due"] = flag & wanted
        for name, dot in _DOTS.items():
            flags[f"dot {name}"] = flag = dots & int(dot) > 0
            flags[f"dot {name}, due"] = flag & due[name]
        return flags

    def _vowels(self, which: str, rows: Rows, marks: Keys, folds: Ints) -> dict[str, Ints]:
        """How the word's vowels compare with those seen on words that share a part with it."""
        (key, part), seen = POINTED[which], self._counts.vowel_counts[which]
        keys, (vowels, points) = key(rows, self._tags), part(marks, rows, self._tags)
        places = seen.any.index.find(keys)
        known = pick(seen.any.levels, folds, places)
        exact = seen.exact(folds, key_of(keys, vowels))
        strange = vowels & ~pick(seen.vowels, folds, places)
        strange_points = points & ~pick(seen.points, folds, places)
        clashes = np.bitwise_count([strange & ~EACH_LETTER, strange & EACH_LETTER, strange_points])
        odd_vowels, odd_gaps, odd_points = np.minimum(clashes, 3) * (known > 0) * np.uint8(UNIT)
        return {
            "known": known,
            "exact": exact,
            "any exact": (exact > 0) * np.uint8(UNIT),
            "odd vowels": odd_vowels,
            "odd gaps": odd_gaps,
            "odd points": odd_points,
        }

    def _features(self, rows: Rows, marks: Records) -> Keys:
        tags, tag, suffix = self._tags, rows["tag"], rows["suffix"]
        guess = rows["lexeme"] == GUESS
        parts = {
            **rows,
            **{name: marks[name] for name in ("vowels", "seyame", "dots")},
            "guess": guess,
            "inflection": key_of(tags.inflection[tag], suffix),
            "body": rows["size"] + tags.suffix_size[suffix],
            "sort": tags.sort[tag] + guess,
        }
        return np.array([feature(parts, tags) for feature in self._hashed])


_ENTRY = ("lexeme", "stem", "tag", "suffix")
_NUMBERS = ("prefix", "tag", "suffix", "lexeme", "change", "size")

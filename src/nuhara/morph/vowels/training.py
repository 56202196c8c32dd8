"""Fit a vocaliser to pointed, analysed texts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from nuhara.morph.analysis import Analysis
from nuhara.morph.tradition import Tradition
from nuhara.morph.vowels.analogy import related_forms
from nuhara.morph.vowels.attested import Attested
from nuhara.morph.vowels.chain import Chain, Scores
from nuhara.morph.vowels.evidence import ANY, allowed_vowels
from nuhara.morph.vowels.features import (
    CONTEXT_TEMPLATES,
    KINDS_OF_STEP,
    TEMPLATES,
    Form,
    context_of,
    features_of,
)
from nuhara.morph.vowels.signs import NONE, SILENT, Pointing, Vowel, read_vowels
from nuhara.morph.vowels.vocaliser import Vocaliser
from nuhara.morph.vowels.weights import COLUMNS, TO_VOWELS, UNIT, Weights, penalties
from nuhara.progress import Progress, silent

_BITS = 19
_PASSES = 4
_BATCH = 128
_RATE = 0.25
_SMALLEST_ERROR = 0.02
"""A letter that is this nearly right changes no weight, which keeps the table sparse."""
_HEAVIEST = 6.0
_POOR_AGREEMENT = 0.6
_WELL_ATTESTED, _ANALOGY_WEIGHT = 1.0, 0.5


class PointedText(NamedTuple):
    tradition: Tradition
    sentences: Sequence[tuple[Sequence[str], Sequence[Analysis | None]]]
    """Words, and the analysis of each that is to be learnt from."""


_Sets = tuple[int, ...]
_Counts = Counter[tuple[Form, _Sets]]


class _Batch(NamedTuple):
    """Words of one length."""

    rows: NDArray[np.int32]
    steps: NDArray[np.int64]
    possible: NDArray[np.int16]
    written: NDArray[np.int16]
    weights: Scores


def train_vocaliser(
    texts: Sequence[PointedText], *, seed: int = 0, progress: Progress = silent
) -> Vocaliser:
    """The same arguments give the same vocaliser."""
    counts = [_count(text) for text in texts]
    pointings: defaultdict[Form, defaultdict[_Sets, float]] = defaultdict(
        lambda: defaultdict(float)
    )
    for text, agreement in zip(counts, agreements(counts), strict=True):
        weight = (max(agreement - _POOR_AGREEMENT, 0.02) / (1 - _POOR_AGREEMENT)) ** 2
        for (form, sets), count in text.items():
            pointings[form][sets] += weight * count
    for form, found in list(pointings.items()):
        sets = max(found, key=found.__getitem__)
        if found[sets] >= _WELL_ATTESTED:
            for other, its_sets in related_forms(form, sets):
                pointings[other][its_sets] += _ANALOGY_WEIGHT
    random = np.random.default_rng(seed % 2**64)
    templates = TEMPLATES + CONTEXT_TEMPLATES
    table, steps = _descend(list(_batches(pointings, templates, random)), random, progress)
    stored = np.clip(np.rint(table / UNIT), -127, 127).astype(np.int8)
    analyses: Counter[Analysis] = Counter()
    for text in counts:
        for (form, _), count in text.items():
            analyses[form.analysis] += count
    return Vocaliser(Weights(templates, stored, steps), Attested.of(analyses.items()))


def _count(text: PointedText) -> _Counts:
    words = Counter(
        (word, analysis, context_of(words, analyses, at))
        for words, analyses in text.sentences
        for at, (word, analysis) in enumerate(zip(words, analyses, strict=True))
        if analysis
    )
    counts: _Counts = Counter()
    for (word, analysis, context), count in words.items():
        own = read_vowels(word, text.tradition)
        if own.tradition == text.tradition and (own.has_vowels or (context and any(own.vowels))):
            form = Form(own.letters, analysis, text.tradition, context)
            counts[form, _written(own, form)] += count
    return counts


def _written(own: Pointing, form: Form) -> _Sets:
    """In training a letter without a line is not silent, or no letter would ever be without."""
    complete = own.looks_complete or not own.has_vowels
    sets = allowed_vowels(own, form.analysis, form.tradition, complete)
    return tuple(1 << NONE if each == 1 << NONE | 1 << SILENT else each for each in sets)


def agreements(texts: Sequence[_Counts]) -> list[float]:
    """For each text, the share of its words that are pointed as most other texts point them."""
    votes: defaultdict[Form, Counter[_Sets]] = defaultdict(Counter)
    for text in texts:
        for form, sets in text:
            votes[form][sets] += 1
    shares = []
    for text in texts:
        agreed = compared = 0
        for (form, sets), count in text.items():
            others = {each: n - ((form, each) in text) for each, n in votes[form].items()}
            if most := max(others.values()):
                compared += count
                agreed += count * (others[sets] == most)
        shares.append((agreed + 1) / (compared + 1))
    return shares


def _batches(
    pointings: dict[Form, defaultdict[_Sets, float]],
    templates: tuple[str, ...],
    random: np.random.Generator,
) -> Iterator[_Batch]:
    """A common word counts for less than its frequency, or rare words would go unlearnt."""
    by_size: defaultdict[int, list[tuple[Form, _Sets, float]]] = defaultdict(list)
    for form, found in pointings.items():
        total = sum(found.values())
        scale = min(total, total**0.5, _HEAVIEST) / total
        by_size[len(form.letters)] += [(form, sets, n * scale) for sets, n in found.items()]
    for size, examples in by_size.items():
        order = random.permutation(len(examples))
        for start in range(0, len(order), _BATCH):
            forms, sets, weights = zip(
                *(examples[at] for at in order[start : start + _BATCH]), strict=True
            )
            rows, steps = features_of(forms, templates, _BITS)
            yield _Batch(
                rows.reshape(len(forms), size, -1),
                steps.reshape(len(forms), size),
                np.array([[ANY[form.tradition]] for form in forms], np.int16),
                np.array(sets, np.int16),
                np.array(weights, np.float32),
            )


def _descend(
    batches: Sequence[_Batch], random: np.random.Generator, progress: Progress
) -> tuple[Scores, Scores]:
    """AdaGrad on the likelihood of the written vowels. The later passes' results are averaged."""
    table = np.zeros((1 << _BITS, COLUMNS), np.float32)
    steps = np.zeros((KINDS_OF_STEP, len(Vowel), len(Vowel)), np.float32)
    table_squares, step_squares = np.ones(len(table), np.float32), np.ones(len(steps), np.float32)
    tables = []
    for number in range(_PASSES):
        progress("Learning vowels", number / _PASSES)
        for at in random.permutation(len(batches)):
            batch = batches[at]
            scores = table.take(np.moveaxis(batch.rows, 2, 0), axis=0).sum(axis=0) @ TO_VOWELS
            moves = steps[batch.steps]
            single, pairs = Chain(scores + penalties(batch.possible), moves).marginals()
            wanted, wanted_pairs = Chain(scores + penalties(batch.written), moves).marginals()
            errors = (wanted - single) * batch.weights[:, None, None]
            wrong = np.abs(wanted - single).max(axis=2) > _SMALLEST_ERROR
            _update(table, table_squares, batch.rows[wrong], errors[wrong] @ TO_VOWELS.T)
            table[0] = 0
            errors = (wanted_pairs - pairs) * batch.weights[:, None, None, None]
            near = wrong[:, 1:] | wrong[:, :-1]
            flat = steps.reshape(len(steps), -1)
            changes = errors[near].reshape(-1, flat.shape[1])
            _update(flat, step_squares, batch.steps[:, 1:][near][:, None], changes)
        if number:
            tables.append(table.copy())
    return np.mean(tables, axis=0), steps


def _update(
    table: Scores, squares: Scores, rows: NDArray[np.integer], errors: NDArray[np.floating]
) -> None:
    """Each line of `errors` is the gradient of all the rows in its line of `rows`."""
    distinct, places = np.unique(rows.ravel(), return_inverse=True)
    starts = np.arange(len(rows) + 1) * rows.shape[1]
    uses = csc_array((np.ones(rows.size), places, starts), (len(distinct), len(rows)))
    gradient = uses @ errors
    squares[distinct] += np.square(gradient).sum(axis=1)
    table[distinct] += _RATE * gradient / np.sqrt(squares[distinct])[:, None]

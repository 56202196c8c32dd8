"""Each hand-written backward pass, against finite differences of its forward pass."""

from itertools import product

import numpy as np
import pytest
from scipy.special import logsumexp

from nuhara.morph.engine.arrays import log_softmax, records, starts_of
from nuhara.morph.engine.candidates.paradigm_rules import starting_lexicon
from nuhara.morph.engine.scoring.labels import Labels
from nuhara.morph.engine.scoring.lattice import OPTION, Lattice
from nuhara.morph.engine.scoring.network import SentenceNetwork
from nuhara.morph.engine.scoring.recent_words import RECENT_CUES
from nuhara.morph.engine.scoring.sentence_ranker import FEATURE_DROPOUT, MARGIN, SentenceRanker
from nuhara.morph.engine.scoring.templates import new_feature_set
from nuhara.morph.engine.scoring.weight_shapes import enlarged, untrained
from nuhara.morph.engine.scoring.word_scorer import WordScorer
from nuhara.morph.engine.training.mark_augmentation import FOR_WORDS
from nuhara.morph.engine.training.training_set import TrainingSet
from tests.morph.engine.words import BOOK, KING, WROTE, sentence

FEATURES = new_feature_set()
STEP = 1e-7
# Each word's number of options. With two open words to a sentence, belief propagation is exact.
SENTENCES = [(3, 2), (1, 2, 3, 1, 1), (2, 1, 3), (1, 1, 1, 4, 1), (1,), (2, 2, 1, 1)]


class Gradients(dict):
    """Stands in for the optimiser, and adds up what it is given."""

    def __init__(self, weights):
        super().__init__({name: np.zeros_like(each) for name, each in weights.items()})

    def dense(self, name, gradient, rows=slice(None)):
        self[name][rows] += gradient

    def hashed(self, name, slots, gradient):
        np.add.at(self[name], slots, np.broadcast_to(gradient, slots.shape))


def assert_gradients(loss, weights, gradients, random):
    """Along a random direction in each array, including those that should have no gradient."""
    for name, gradient in gradients.items():
        direction = random.normal(size=gradient.shape)
        up, down = (loss(weights | {name: weights[name] + s * direction}) for s in (STEP, -STEP))
        slope = (up - down) / (2 * STEP)
        assert (gradient * direction).sum() == pytest.approx(slope, rel=1e-3, abs=1e-4), name


def trained_by(gradients):
    return {name for name, each in gradients.items() if each.any()}


def dropout():
    """The same masks for every pass."""
    return np.random.default_rng(7)


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def data():
    data = TrainingSet([sentence(WROTE, KING, BOOK), sentence(KING, WROTE)], starting_lexicon(), ())
    data.list_candidates()
    return data


@pytest.fixture
def weights(data, random):
    """In double precision, and with no zeros to hide a term."""
    lexicon = data.generator.lexicon
    shaped = enlarged(untrained(lexicon, FEATURES, random), lexicon, FEATURES)
    return {name: random.normal(0, 0.1, each.shape) for name, each in shaped.items()}


@pytest.fixture
def lattice(data, random):
    lexicon, sizes = data.generator.lexicon, np.concatenate(SENTENCES)
    lists = {"prefix": lexicon.prefixes, "tag": lexicon.tags, "suffix": lexicon.suffixes}
    count = sizes.sum()
    options = records(
        OPTION,
        count,
        lexeme=random.integers(-1, len(lexicon.lexemes), count),
        score=-random.random(count),
        **{name: random.integers(len(each), size=count) for name, each in lists.items()},
    )
    spellings = random.integers(2**60, size=len(sizes), dtype=np.uint64)
    lengths = np.array([len(each) for each in SENTENCES])
    recent = {name: np.arange(len(sizes)) % 3 for name in RECENT_CUES}
    return Lattice(options, sizes, spellings, lengths, recent)


def test_the_cross_entropy_of_weighted_partial_and_absent_labels(random):
    owners = np.repeat(np.arange(3), 3)
    labels = Labels(np.r_[0.6, 0.2, np.zeros(7)], np.r_[0, 0, 0, 0.5, 0, 0.5, 0, 0, 0])
    weights = {"logits": random.normal(size=9)}

    def logs(weights):
        return log_softmax(weights["logits"], owners, starts_of(np.bincount(owners)))

    def loss(weights):
        return -labels.whole @ logs(weights) - 0.5 * logsumexp(logs(weights)[labels.partial > 0])

    gradients = {"logits": labels.gradient(np.exp(logs(weights)), owners)}
    assert_gradients(loss, weights, gradients, random)


def test_the_word_scorer(data, weights, random):
    words = np.arange(len(data))
    owners, candidates, _ = data.rows(words)
    inputs = candidates, data.augmenter.draw(words, FOR_WORDS, random)[owners], data.folds[owners]
    upstream = random.uniform(0.1, 1, len(owners)) * random.choice([-1, 1], len(owners))

    def loss(weights):
        return upstream @ WordScorer(data.generator, weights, FEATURES).score(*inputs)[0]

    scorer, gradients = WordScorer(data.generator, weights, FEATURES), Gradients(weights)
    scorer.backward(scorer.score(*inputs)[1], upstream, gradients)
    assert_gradients(loss, weights, gradients, random)
    assert trained_by(gradients) == {name for name in weights if name.startswith("word.")}


def test_the_sentence_network(data, weights, lattice, random):
    upstream = random.normal(size=len(lattice.open))

    def loss(weights):
        return upstream @ SentenceNetwork(weights, data.tags, FEATURES).score(lattice, dropout())[0]

    network, gradients = SentenceNetwork(weights, data.tags, FEATURES), Gradients(weights)
    network.backward(lattice, network.score(lattice, dropout())[1], upstream, gradients)
    assert_gradients(loss, weights, gradients, random)


def test_the_sentence_ranker_against_every_reading_of_each_sentence(data, weights, lattice, random):
    whole, partial = np.zeros((2, len(lattice.owners)))
    for start, size in zip(lattice.starts, lattice.sizes, strict=True):
        if size > 2:
            partial[start + 1 : start + 3] = 1
        else:
            whole[start + random.integers(size)] = 1
    allowed = whole + partial
    options = [range(a, a + size) for a, size in zip(lattice.starts, lattice.sizes, strict=True)]
    readings = [
        np.array([np.bincount(r, minlength=len(allowed)) for r in product(*options[a : a + size])])
        for a, size in zip(starts_of(lattice.lengths), lattice.lengths, strict=True)
    ]

    def loss(weights):
        logits = SentenceRanker(weights, data.tags, FEATURES).forward(lattice, dropout())
        total = 0
        for chosen in readings:
            paired = chosen[:, logits.pairs.left] * chosen[:, logits.pairs.right]
            scores = chosen @ (logits.of_options - MARGIN * allowed) + paired @ logits.of_pairs
            total += logsumexp(scores) - logsumexp(scores[chosen @ (1 - allowed) == 0])
        return total

    ranker, gradients = SentenceRanker(weights, data.tags, FEATURES), Gradients(weights)
    ranker.train_step(lattice, Labels(whole, partial), gradients, dropout())
    gradients["context.hashed"] /= 1 - FEATURE_DROPOUT
    assert_gradients(loss, weights, gradients, random)
    untouched = set(weights) - trained_by(gradients)
    assert untouched == {"reach", *(name for name in weights if name.startswith("word."))}

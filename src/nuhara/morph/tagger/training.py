"""Training a tagger with scikit-learn."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Sentence
from nuhara.morph.scheme import Scheme
from nuhara.morph.tagger.features import after_state, sentence_features, word_features
from nuhara.morph.tagger.states import State, states_of, tags_of
from nuhara.morph.tagger.tagger import Tagger

MOST_STATES = 500
_MOST_WEIGHTS = 4_000_000
_ITERATIONS = 60


def train_tagger(scheme: Scheme, sentences: Sequence[Sentence]) -> Tagger:
    labelled = [states_of(sentence, scheme) for sentence in sentences]
    seen = {state for sentence in labelled for word in sentence for state, _ in word}
    if scheme.target == "span":
        # Any kind of span may turn out longer or shorter than those seen so far.
        seen |= {State(s.tags, inside) for s in seen if s.tags.pairs for inside in (False, True)}
    if len(seen) > MOST_STATES:
        raise NuharaError(
            f"The work has {len(seen):,} different combinations of tags, and a tagger learns at "
            f"most {MOST_STATES}. Divide the task, or connect a remote provider."
        )
    numbers = {state: number for number, state in enumerate(sorted(seen))}
    cases = [
        case
        for sentence, states in zip(sentences, labelled, strict=True)
        for case in _cases(scheme, sentence, states, numbers)
    ]
    counts = Counter(feature for features, _, _ in cases for feature in features)
    kept = {feature for feature, _ in counts.most_common(_MOST_WEIGHTS // max(len(seen), 1))}
    features = {feature: row for row, feature in enumerate(sorted(kept))}
    weights = np.zeros((len(features) + 1, len(numbers)), np.float32)
    if len({state for _, state, _ in cases}) > 1:
        described, states, shares = zip(*cases, strict=True)
        matrix = DictVectorizer().fit_transform(
            {f: 1 for f in each if f in kept} for each in described
        )
        with (
            threadpool_limits(1),
            warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        ):
            # Heavier cases weaken the penalty, whose own option has another name in each version.
            heavier = 5 * np.array(shares)
            fitted = LogisticRegression(max_iter=_ITERATIONS).fit(matrix, states, heavier)
        learnt = np.vstack([fitted.coef_.T, fitted.intercept_])
        # Of two classes, scikit-learn scores only the second.
        weights[:, fitted.classes_[-learnt.shape[1] :]] = learnt
        unseen = np.setdiff1d(range(len(numbers)), fitted.classes_)
        weights[-1, unseen] = -np.log(len(cases))
    return Tagger(scheme, list(numbers), features, weights, _typed(scheme, sentences))


def _cases(
    scheme: Scheme,
    sentence: Sentence,
    states: Sequence[Sequence[tuple[State, float]]],
    numbers: dict[State, int],
) -> Iterator[tuple[list[str], int, float]]:
    words = [example.form for example in sentence]
    seen = [sentence_features(words)] if scheme.target == "sentence" else word_features(words)
    before = [after_state(-1)]
    for features, rivals in zip(seen, states, strict=False):
        yield from (([*features, *before], numbers[state], weight) for state, weight in rivals)
        before = [after_state(numbers[state]) for state, _ in rivals[:1]]


def _typed(scheme: Scheme, sentences: Sequence[Sentence]) -> dict[str, list[Analysis]]:
    counts: dict[str, Counter[Analysis]] = defaultdict(Counter)
    for example in (each for sentence in sentences for each in sentence):
        for analysis, _ in example.analyses if scheme.target == "word" else ():
            if analysis != tags_of(analysis, scheme):
                counts[example.form.casefold()][analysis] += 1
    return {word: [analysis for analysis, _ in each.most_common()] for word, each in counts.items()}

"""People's opinions of words, weighed against each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from nuhara.corpus.document import Document, Label, Status
from nuhara.corpus.records import GOLD, Suggestion, spelling_of
from nuhara.corpus.store.rows import batches
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Query, Ranking, Reading
from nuhara.morph.consensus.cases import Case, Opinion
from nuhara.morph.consensus.estimation import Ability, Consensus
from nuhara.morph.mark_levels import Marking
from nuhara.morph.scheme import Scheme, with_length
from nuhara.progress import Progress, silent

CONSENSUS = "consensus"
"""The annotator of the analyses that `nuhara consensus` writes."""
READINGS = 9
SENTENCES_AT_ONCE = 500

Truths: TypeAlias = Sequence[tuple[Analysis, float]]
"""A word's possible analyses, the likeliest first. Empty if nobody has decided it."""


class WordOpinions(NamedTuple):
    form: str
    opinions: Sequence[Opinion]
    gold: Analysis | None

    @classmethod
    def of(cls, form: str, said: Iterable[Opinion]) -> "WordOpinions":
        """Each person's first opinion counts."""
        first: dict[str, Opinion] = {}
        for opinion in said:
            first.setdefault(opinion.annotator, opinion)
        gold = first.pop(GOLD, None)
        return cls(form, list(first.values()), gold and gold.analysis)

    @property
    def given(self) -> set[Analysis | None]:
        return {self.gold, *(each.analysis for each in self.opinions)}


Text: TypeAlias = Sequence[Sequence[WordOpinions]]


@dataclass(frozen=True)
class ConsensusResult:
    truths: list[Truths]
    """One for each word that was given, in order."""
    _estimate: Consensus | None

    def abilities(self) -> dict[str, dict[str, Ability]]:
        return self._estimate.abilities() if self._estimate else {}


def estimate_consensus(
    texts: Sequence[Text], scheme: Scheme, analyzer: Analyzer | None, progress: Progress = silent
) -> ConsensusResult:
    """With no analyzer, what people said of a word's other occurrences stands in for one."""
    words = [word for text in texts for sentence in text for word in sentence]
    priors = _analysed(texts, analyzer, progress) if analyzer else _elsewhere(words)
    pairs = zip(words, priors, strict=True)
    cases = [Case(word.opinions, prior, word.gold) for word, prior in pairs if word.opinions]
    progress("Weighing opinions", 0.0)
    estimate = Consensus(cases, scheme) if cases else None
    found = iter(estimate.truths if estimate else ())
    return ConsensusResult(
        [next(found) if w.opinions else [(w.gold, 1.0)] if w.gold else [] for w in words], estimate
    )


def has_several_people(texts: Sequence[Text]) -> bool:
    opinions = (o for text in texts for sentence in text for w in sentence for o in w.opinions)
    return len({opinion.annotator for opinion in opinions}) > 1


def document_opinions(documents: Sequence[Document], scheme: Scheme) -> list[Text]:
    # A table without statuses reads as accepted, so only someone who also corrects had suggestions.
    labels = (label for text in documents for word in text.words() for label in word.labels)
    prompted = {label.annotator for label in labels if label.status is Status.CORRECTED}

    def opinion(label: Label) -> Opinion:
        took = label.status is Status.ACCEPTED if label.annotator in prompted else None
        return Opinion(label.annotator, with_length(scheme, label.analysis, label.length), took)

    return [
        [
            [
                WordOpinions.of(word.form, (opinion(x) for x in word.labels if x.status.is_decided))
                for word in sentence.words
            ]
            for sentence in document.sentences
        ]
        for document in documents
    ]


def _analysed(texts: Sequence[Text], analyzer: Analyzer, progress: Progress) -> Iterator[Ranking]:
    total, done = sum(map(len, texts)), 0
    for text in texts:
        marking = Marking.of(word.form for sentence in text for word in sentence)
        for run in batches(text, SENTENCES_AT_ONCE):
            progress("Analysing", done / total)
            queries = [Query([word.form for word in each], marking=marking) for each in run]
            for rankings in analyzer.analyse(queries, READINGS):
                yield from rankings
            done += len(run)


def _elsewhere(words: Sequence[WordOpinions]) -> Iterator[Ranking]:
    def shares(word: WordOpinions) -> dict[Analysis, float]:
        votes = Counter(opinion.analysis for opinion in word.opinions)
        return {each: count / len(word.opinions) for each, count in votes.items()}

    totals: dict[str, Counter[Analysis]] = defaultdict(Counter)
    for word in words:
        totals[spelling_of(word.form)].update(shares(word))
    commonest = {key: (each.total(), each.most_common(READINGS)) for key, each in totals.items()}
    for word in words:
        own, (total, common) = shares(word), commonest[spelling_of(word.form)]
        others = ((each, count - own.get(each, 0.0)) for each, count in common)
        yield [Reading(each, count / total) for each, count in others if count > 1e-9]


def with_consensus(
    documents: Sequence[Document], scheme: Scheme, analyzer: Analyzer | None, progress: Progress
) -> ConsensusResult:
    """Leave each word that people decided with one label: the likeliest, and its confidence."""
    result = estimate_consensus(document_opinions(documents, scheme), scheme, analyzer, progress)
    words = (word for document in documents for word in document.words())
    for word, truths in zip(words, result.truths, strict=True):
        if truths:
            likeliest = Suggestion.of(Reading(*truths[0]), CONSENSUS)
            same = [
                x for x in word.labels if x.status.is_decided and x.analysis == likeliest.analysis
            ]
            # What only the analyzer proposed is no person's work.
            label = (
                replace(same[0], annotator=CONSENSUS)
                if same
                else Label(likeliest.analysis, Status.SUGGESTED)
            )
            word.labels = (
                replace(label, confidence=likeliest.confidence, length=likeliest.length),
            )
        else:
            word.labels = word.labels[:1]
    return result

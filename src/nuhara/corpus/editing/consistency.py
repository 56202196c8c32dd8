"""Finding decided words that look like mistakes: unlike similar words, or against the analyzer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress
from typing import NamedTuple

from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.records import StoredSentence, spelling_of
from nuhara.corpus.search.forms import marked_key
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.precedence import settled_annotation
from nuhara.corpus.store.progress_queries import decided_words
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import context_of, list_texts
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Reading
from nuhara.progress import Progress, silent

CONFIDENT = 0.9
LONGEST_REPORT = 5000
_LEAST_SUSPICION = 0.3
# Alone, the analyzer counts for less than many like cases do.
_ANALYZERS_WEIGHT = 0.6
_SENTENCES_AT_ONCE = 300
# How many neighbouring words a suspect shares with similar words, and how that is said.
_LIKENESSES = (
    "written like this",
    "written like this after the same word",
    "written like this before the same word",
    "written like this between the same two words",
)


@dataclass(frozen=True, slots=True)
class Finding:
    word_id: int
    analysis: Analysis
    alternative: Analysis
    suspicion: float
    """From 0 to 1. It ranks the findings, and is no probability."""
    reason: str


class _Case(NamedTuple):
    word_id: int
    analysis: Analysis
    before: str
    after: str
    opinion: Reading | None
    """The analyzer's."""


def find_inconsistencies(
    store: Store,
    analyzer: Analyzer | None = None,
    annotator: str | None = None,
    progress: Progress = silent,
) -> list[Finding]:
    """The most suspect first. Of one annotator's analyses, or else of each word's best."""
    by_form: defaultdict[str, list[_Case]] = defaultdict(list)
    for form, case in _cases(store, analyzer, annotator, progress):
        by_form[form].append(case)
    by_key: defaultdict[str, list[_Case]] = defaultdict(list)
    for form, cases in by_form.items():
        by_key[marked_key(form)] += cases
    findings = [finding for cases in by_key.values() for finding in _suspects(cases)]
    findings.sort(key=lambda finding: (-finding.suspicion, finding.word_id))
    return findings[:LONGEST_REPORT]


def _cases(
    store: Store, analyzer: Analyzer | None, annotator: str | None, progress: Progress
) -> Iterator[tuple[str, _Case]]:
    authors = None if annotator is None else [annotator]
    with store.read() as db:
        decided, merges = decided_words(db, annotator), Merges.load(db)
        chosen = [text for text in list_texts(db) if decided.get(text.id)]
        total, done = sum(text.words for text in chosen), 0
        for text in chosen:
            context = context_of(db, text.id)
            for run in batches(stream_text(db, text.id, authors), _SENTENCES_AT_ONCE):
                progress("Comparing", done / total)
                done += sum(len(sentence.words) for sentence in run)
                forms = [[word.form for word in sentence.words] for sentence in run]
                is_worked = [any(word.annotations for word in s.words) for s in run]
                worked = list(compress(run, is_worked))
                queries = list(compress(context.queries(forms), is_worked))
                context = context.after(list(chain.from_iterable(forms)))
                answers = analyzer.analyse(queries) if analyzer else [[] for _ in worked]
                for sentence, rankings in zip(worked, answers, strict=True):
                    yield from _cases_in(sentence, rankings, merges)


def _cases_in(
    sentence: StoredSentence, rankings: Sequence[Sequence[Reading]], merges: Merges
) -> Iterator[tuple[str, _Case]]:
    spellings = ["", *(spelling_of(word.form) for word in sentence.words), ""]
    for at, word in enumerate(sentence.words):
        if best := settled_annotation(word):
            opinion = next(iter(rankings[at]), None) if rankings else None
            if opinion and merges:
                opinion = opinion._replace(analysis=merges.follow(opinion.analysis)[0])
            around = spellings[at], spellings[at + 2]
            yield word.form, _Case(word.id, merges.relinked(best).analysis, *around, opinion)


def _suspects(cases: Sequence[_Case]) -> Iterator[Finding]:
    """Among words that are written alike."""
    counts: defaultdict[object, Counter[Analysis]] = defaultdict(Counter)
    if len({case.analysis for case in cases}) > 1:
        for case in cases:
            for context in _contexts(case):
                counts[context][case.analysis] += 1
    for case in cases:
        finding = _odd_one_out(case, [counts[each] for each in _contexts(case)]) if counts else None
        if (finding := _with_opinion(case, finding)) and finding.suspicion >= _LEAST_SUSPICION:
            yield finding


def _with_opinion(case: _Case, finding: Finding | None) -> Finding | None:
    opinion = case.opinion
    if opinion is None:
        return finding
    weight = _ANALYZERS_WEIGHT * opinion.probability
    if opinion.analysis == case.analysis:
        return finding and replace(finding, suspicion=finding.suspicion * (1 - weight))
    if opinion.probability < CONFIDENT:
        return finding
    reason = f"The analyzer is {min(opinion.probability, 0.99):.0%} sure of another analysis."
    if finding is None:
        return Finding(case.word_id, case.analysis, opinion.analysis, weight, reason)
    suspicion = 1 - (1 - weight) * (1 - finding.suspicion)
    return replace(finding, suspicion=suspicion, reason=f"{finding.reason} {reason}")


def _contexts(case: _Case) -> list[object]:
    return [(), (case.before, None), (None, case.after), (case.before, case.after)]


def _odd_one_out(case: _Case, tallies: Sequence[Counter[Analysis]]) -> Finding | None:
    """Weigh the word's analysis against each other one, as the other words alone would vote."""
    others = [tally.total() - 1 for tally in tallies]

    def support(analysis: Analysis) -> float:
        votes = [tally[analysis] - (analysis == case.analysis) for tally in tallies]
        # Each closer context counts the wider one's verdict as one more vote.
        anywhere = votes[0] / (others[0] + 1)
        one_side = sum((votes[side] + anywhere) / (others[side] + 1) for side in (1, 2)) / 2
        return (votes[3] + one_side) / (others[3] + 1)

    rival = max((each for each in tallies[0] if each != case.analysis), key=support)
    suspicion = support(rival) - support(case.analysis)
    if suspicion < _LEAST_SUSPICION:
        return None
    closest = max(level for level, tally in enumerate(tallies) if tally[rival])
    reason = (
        f"{tallies[closest][rival]:,} of {others[closest] + 1:,} words {_LIKENESSES[closest]} "
        f"{'has' if tallies[closest][rival] == 1 else 'have'} the other analysis."
    )
    return Finding(case.word_id, case.analysis, rival, suspicion, reason)

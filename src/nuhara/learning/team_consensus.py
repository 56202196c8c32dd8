"""People's abilities, the chance that each decided word is wrong, and who is right in a dispute.

In a small project the analyzer reads every sentence that was worked on. In a large one that would
take minutes, so each person is judged on a sample of their work, and a word is taken to be wrong as
often as the sample's words of its kind. Only disputed words are then weighed one by one.
"""

import json
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from nuhara.corpus.array_cache import ArrayCache
from nuhara.corpus.search.columns import Arrays
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.rows import batches
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.learning.consensus import Truths
from nuhara.learning.consensus_sample import load_cases, sample_of
from nuhara.learning.opinion_table import (
    Mask,
    Numbers,
    OpinionTable,
    current_opinions,
    places_of,
    run_starts,
)
from nuhara.learning.project_consensus import ProjectConsensus, project_consensus
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Analyzer, Reading
from nuhara.morph.any_model import starting_model
from nuhara.morph.consensus.cases import Case, Opinion
from nuhara.morph.consensus.estimation import Ability, Consensus
from nuhara.morph.scheme import LENGTH, WHOLE, Scheme
from nuhara.progress import Progress, silent

MOST_READ_WHOLE = 30_000
"""Decided words. A project with more is sampled."""
MOST_DISPUTES_ANALYSED = 20_000
"""Those that lie further on are weighed by people's abilities alone, until they come nearer."""
_GROWTH, _FEW_WORDS = 0.25, 100
"""A person is judged again once one of their `sizes` has changed by that share and so many."""
_CONFIDENCE_BINS = np.array([0.5, 0.8, 0.95, 0.99], np.float16)
_KINDS = 3 * 3 * (len(_CONFIDENCE_BINS) + 1)
_POOLED_WORDS = 20
"""What everyone's words of a kind count for, beside a person's own."""
_SCATTER = 0x1F3D5B79A2C4E6B7


class Dispute(NamedTuple):
    word_id: int
    favoured: str
    """A person whose analysis the consensus estimate takes for the right one."""
    confidence: float


class _Judgement(NamedTuple):
    """Of one person, from a sample."""

    sizes: list[int]
    """Their words: in all, with others, with gold, disputed, and against the suggestion."""
    skill: Sequence[float]
    abilities: dict[str, Any]
    errors: list[float]
    words: list[int]
    """Like `errors`, the sample's total for each kind of word."""
    tags: list[list[tuple[str, str]]]
    """The combinations that the analyzer offered for the sample's words."""


@dataclass
class _Saved:
    judgements: Numbers


@dataclass
class _Verdicts(Arrays):
    key: Numbers
    """A hash of a disputed word, the opinions of it, and roughly how able their authors are."""
    favoured: Numbers
    confidence: Numbers
    is_analysed: Mask


class TeamConsensus:
    """Each part is worked out when it is asked for."""

    def __init__(self, store: Store, table: OpinionTable, progress: Progress) -> None:
        self._store, self._table, self._progress = store, table, progress
        self._votes = table.votes
        self._firsts = self._votes.rows[self._votes.starts]
        self._ids = table.rows.word[self._firsts]
        self.is_sampled = len(self._ids) > MOST_READ_WHOLE

    @cached_property
    def abilities(self) -> dict[str, dict[str, Ability]]:
        """For each person, by step."""
        if self.is_sampled:
            found = {person: each.abilities for person, each in self._judgements.items()}
        else:
            found = self._abilities_in_all_work()
        return {
            person: {step: Ability(*values) for step, values in own.items()}
            for person, own in found.items()
        }

    def errors(self) -> Numbers:
        """For each word that has an opinion: the chance that all that was said of it is wrong."""
        if not self.is_sampled:
            said, truths = self._whole.said, self._whole.truths
            exact = (
                _error(said[key].given, truths[key]) if key in said else 0.0
                for key in self._ids.tolist()
            )
            return np.fromiter(exact, float)
        judged = self._judgements
        errors, words = (np.zeros((len(self._table.authors), _KINDS)) for _ in range(2))
        for at, person in enumerate(self._table.authors):
            if person in judged:
                errors[at], words[at] = judged[person].errors, judged[person].words
        overall = errors.sum() / max(words.sum(), 1)
        pooled = (errors.sum(axis=0) + overall) / (words.sum(axis=0) + 1)
        rates = ((errors + _POOLED_WORDS * pooled) / (words + _POOLED_WORDS)).astype(np.float32)
        found = rates[self._table.rows.author[self._firsts], self._kinds(slice(None))]
        return np.where(self._votes.is_gold, np.float32(0), found)

    def disputes(self) -> list[Dispute]:
        """The words on which people differ, and that are not gold yet, in text order."""
        table, rows = self._table, self._table.rows
        is_open = table.is_disputed & ~self._votes.is_gold
        if not is_open.any():
            return []
        with self._store.read() as db:
            places = {text.id: at for at, text in enumerate(list_texts(db))}
        text_order = np.array([places.get(each, 0) for each in table.text_ids])
        firsts = self._firsts[is_open]
        order = np.lexsort((rows.position[firsts], text_order[rows.text[firsts]]))
        ids = rows.word[firsts[order]].tolist()
        if not self.is_sampled:
            said, truths = self._whole.said, self._whole.truths
            return [Dispute(k, *_favoured(said[k].opinions, truths[k])) for k in ids if k in said]
        found = self._verdicts(firsts[order], self._keys(is_open)[order])
        return list(map(Dispute, ids, found.favoured.tolist(), found.confidence.tolist()))

    def _abilities_in_all_work(self) -> dict[str, dict[str, Any]]:
        """Kept while no opinion changes, since each new rate or sum asks for them again."""
        cache, table = ArrayCache(self._store, "all-abilities.1", _Saved), self._table
        state = [table.authors, [crc32(each.tobytes()) for each in table.rows.named().values()]]
        saved = json.loads(loaded[0].judgements.item()) if (loaded := cache.load()) else {}
        if saved.get("state") != state:
            found = {
                person: {step: astuple(each) for step, each in own.items()}
                for person, own in self._whole.result.abilities().items()
            }
            cache.save(_Saved(np.array(json.dumps(saved := {"state": state, "found": found}))))
        return dict(saved["found"])

    @cached_property
    def _whole(self) -> ProjectConsensus:
        return project_consensus(self._store, self._progress)

    @cached_property
    def _analyzer(self) -> Analyzer:
        # Not the project's own model, which has learnt this work and would only vouch for it.
        return starting_model(self._store.scheme)

    @cached_property
    def _judgements(self) -> dict[str, _Judgement]:
        cache = ArrayCache(self._store, "abilities.2", _Saved)
        saved = json.loads(loaded[0].judgements.item()) if (loaded := cache.load()) else {}
        sizes = self._sizes()
        judged = {person: _Judgement(*saved[person]) for person in sizes if person in saved}
        growth = {
            person: max(
                abs(now - then) / (then + _FEW_WORDS / _GROWTH)
                for now, then in zip(sizes[person], each.sizes, strict=True)
            )
            for person, each in judged.items()
        }
        due = sorted((p for p in growth if growth[p] > _GROWTH), key=growth.__getitem__)
        # People's work grows alike, so they take turns, unless a judgement is far out of date.
        due = [person for person in due if person == due[-1] or growth[person] > 4 * _GROWTH]
        if due := due + [person for person in sizes if person not in judged]:
            judged |= self._judge({person: sizes[person] for person in due})
            cache.save(_Saved(np.array(json.dumps(judged))))
        return dict(sorted(judged.items()))

    def _sizes(self) -> dict[str, list[int]]:
        table, votes = self._table, self._votes
        authors = table.rows.author[votes.rows]
        kinds = (
            authors,
            table.shared.author,
            *(authors[np.repeat(k, votes.people)] for k in (votes.is_gold, table.is_disputed)),
            authors[table.rows.took[votes.rows] == 0],
        )
        counts = np.column_stack([np.bincount(k, minlength=len(table.authors)) for k in kinds])
        return {p: each for p, each in zip(table.authors, counts.tolist(), strict=True) if each[0]}

    def _judge(self, sizes: Mapping[str, list[int]]) -> dict[str, _Judgement]:
        table = self._table
        chosen = np.logical_or.reduce([sample_of(table, person) for person in sizes])
        cases = self._cases(self._firsts[chosen], self._analyzer)
        if not cases:
            return {}
        estimate = Consensus(list(cases.values()), self._store.scheme)
        at = np.searchsorted(self._ids, np.fromiter(cases, np.int64))
        given = ({each.analysis for each in case.opinions} for case in cases.values())
        errors = np.fromiter(map(_error, given, estimate.truths), float)
        kinds, abilities, judged = self._kinds(at), estimate.abilities(), {}
        tags = _tags_offered(cases.values(), self._store.scheme)
        for person in sizes.keys() & abilities.keys():
            own = table.by(person)[self._firsts[at]] & ~self._votes.is_gold[at]
            judged[person] = _Judgement(
                sizes[person],
                estimate.skills[person],
                {step: astuple(each) for step, each in abilities[person].items()},
                np.bincount(kinds[own], errors[own], _KINDS).tolist(),
                np.bincount(kinds[own], minlength=_KINDS).tolist(),
                tags,
            )
        return judged

    def _kinds(self, at: Numbers | slice) -> Numbers:
        """By whether a word is shared or disputed, and how its first opinion met the suggestion."""
        rows, firsts = self._table.rows, self._firsts[at]
        kinds = (self._votes.people[at] > 1).astype(np.int8) + self._table.is_disputed[at]
        kinds = (kinds * 3 + rows.took[firsts] + 1) * (len(_CONFIDENCE_BINS) + 1)
        # Positive floats are in the order of their bits, which compare many times as fast.
        confidence = rows.confidence[firsts].view(np.int16)
        for edge in _CONFIDENCE_BINS.view(np.int16):
            kinds += confidence >= edge
        return kinds

    def _keys(self, of_words: Mask) -> Numbers:
        table, votes = self._table, self._votes
        rows = table.rows.take(votes.rows[np.repeat(of_words, votes.people)])
        doublings = {
            person: round(np.log2(1 - own[WHOLE].mean))
            for person, own in self.abilities.items()
            if WHOLE in own
        }
        names = np.array([content_id(f"{each} {doublings.get(each)}") for each in table.authors])
        keys = (rows.word * _SCATTER + rows.analysis) * _SCATTER + rows.length
        keys = (keys * _SCATTER + rows.took) * (2 * names[rows.author] + 1)
        return np.add.reduceat(keys, run_starts(rows.word))

    def _verdicts(self, firsts: Numbers, keys: Numbers) -> _Verdicts:
        cache, size = ArrayCache(self._store, "disputes.1", _Verdicts), len(keys)
        authors = np.array(self._table.authors, str)
        favoured = authors[self._table.rows.author[firsts]]
        found = _Verdicts(keys, favoured, np.zeros(size), np.zeros(size, bool))
        is_known, is_near = np.zeros(size, bool), np.arange(size) < MOST_DISPUTES_ANALYSED
        for saved in cache.load() or ():
            is_known = (places := places_of(keys, saved.key)) >= 0
            found.put(np.flatnonzero(is_known), saved.take(places[is_known]))
        due = [(is_near & ~found.is_analysed, True), (~is_near & ~is_known, False)]
        for wanted, is_analysed in due:
            for part in batches(np.flatnonzero(wanted).tolist(), 10_000):
                cases = self._cases(firsts[part], self._analyzer if is_analysed else None)
                weighed = self._weigh(cases)
                for at, key in zip(part, self._table.rows.word[firsts[part]].tolist(), strict=True):
                    if key in weighed:
                        found.favoured[at], found.confidence[at] = weighed[key]
                        found.is_analysed[at] = is_analysed
        if any(wanted.any() for wanted, _ in due):
            cache.save(found.take(np.argsort(keys)))
        return found

    def _weigh(self, cases: Mapping[int, Case]) -> dict[int, tuple[str, float]]:
        skills = {person: each.skill for person, each in self._judgements.items()}
        # A few disputes cannot show which tags go together, so one more case lists the sample's.
        tags = {Analysis.of(dict(each)) for j in self._judgements.values() for each in j.tags}
        usual = [Reading(each, 1 / len(tags)) for each in tags]
        every = [*cases.values(), Case([Opinion("", Analysis())], usual)]
        truths = Consensus(every, self._store.scheme, skills).truths
        return {
            key: _favoured(case.opinions, each)
            for (key, case), each in zip(cases.items(), truths, strict=False)
        }

    def _cases(self, firsts: Numbers, analyzer: Analyzer | None) -> dict[int, Case]:
        rows = self._table.rows
        sentence_of = dict(
            zip(rows.word[firsts].tolist(), rows.sentence[firsts].tolist(), strict=True)
        )
        with self._store.read() as db:
            return load_cases(db, self._store.scheme, analyzer, sentence_of, self._progress)


@dataclass(frozen=True)
class DecidedWords:
    """Arrays with an entry for each word that is done, in the order of their ids."""

    word_ids: Numbers
    opinions: Numbers
    """How many people have decided it."""
    is_gold: Mask
    error: Numbers
    """The chance that what the corpus holds is wrong."""
    _abilities: dict[str, dict[str, Ability]]

    def abilities(self) -> dict[str, dict[str, Ability]]:
        return self._abilities


def team_consensus(store: Store, progress: Progress = silent) -> DecidedWords:
    table = current_opinions(store, progress)
    consensus, votes = TeamConsensus(store, table, progress), table.votes
    ids = table.rows.word[votes.rows[votes.starts]]
    only_gold = votes.gold_ids[places_of(votes.gold_ids, ids) < 0]
    at = np.searchsorted(ids, only_gold)
    return DecidedWords(
        np.insert(ids, at, only_gold),
        np.insert(votes.people, at, 0),
        np.insert(votes.is_gold, at, True),
        np.insert(consensus.errors(), at, 0),
        consensus.abilities,
    )


def project_abilities(store: Store, progress: Progress = silent) -> dict[str, dict[str, Ability]]:
    return TeamConsensus(store, current_opinions(store, progress), progress).abilities


def _tags_offered(cases: Iterable[Case], scheme: Scheme) -> list[list[tuple[str, str]]]:
    names = {LENGTH, *(each.name for each in scheme.fields if each.kind == "choice")}
    offered = {each.analysis for case in cases for each in case.readings}
    return list(map(list, {tuple(p for p in each.pairs if p[0] in names) for each in offered}))


def _error(given: Container[object], truths: Truths) -> float:
    """The corpus holds what people said, even where the analyzer is likelier right."""
    return 1 - max((chance for truth, chance in truths if truth in given), default=0.0)


def _favoured(opinions: Sequence[Opinion], truths: Truths) -> tuple[str, float]:
    chance = dict(truths)
    backing = sorted((each.annotator, chance.get(each.analysis, 0.0)) for each in opinions)
    return max(backing, key=lambda each: each[1])

"""The options of words that have constraints, or that people have analysed before."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.constraint_repair import allowed_cuts, conform
from nuhara.morph.engine.arrays import Bools, Ints, Records, keep_best, log_softmax, starts_of
from nuhara.morph.engine.candidates.generator import GUESS
from nuhara.morph.engine.candidates.matcher import ConstraintMatcher
from nuhara.morph.engine.decoding.candidate_cache import CandidateCache, ScoredAnalysis
from nuhara.morph.engine.lexicon.diacritics import POINTING, MarkConventions, Seyame, read_pointing
from nuhara.morph.engine.lexicon.letter_codes import LONGEST, letters_of
from nuhara.morph.engine.lexicon.lexicon import Lexeme, kind_of, split_tags
from nuhara.morph.engine.scoring.lattice import MOST_LISTED, OPTION, options_of
from nuhara.morph.script import consonants

_BATCH = 200
_COVERAGE_IF_REPAIRED = 0.5
_PLAUSIBLE = np.log(0.01)
_PRECEDENT_BONUS = 0.6
"""What a precedent gains, in nats."""
_OVERTAKING_BONUS = 2.0
"""How far the first is put ahead of the model's best, if the model finds it plausible."""
_NEW_ANALYSIS_BONUS = 9.0
"""The same for one that it would not have thought of."""
_NAME_BONUS = 5.0
"""What a proper noun gains where the text uses the word as a name."""
_VETO = 7.0
"""Where seyame or its absence speaks against such a one, it falls too far for context to lift."""


class ConstrainedWord(NamedTuple):
    form: str
    conventions: MarkConventions
    constraints: tuple[tuple[str, str], ...]
    precedents: tuple[Analysis, ...]
    name: Analysis | None = None
    """The word as a proper noun, if its text uses it as one."""


class _Numbers(NamedTuple):
    """What stands for an option in context."""

    prefix: int
    tag: int
    suffix: int
    lexeme: int


class _Option(NamedTuple):
    answer: ScoredAnalysis
    numbers: _Numbers
    score: float
    unmarked: float
    """Its log probability had the word no marks."""


def constrained_words(cache: CandidateCache, requests: Sequence[ConstrainedWord]) -> list[int]:
    """Each word's row in the cache."""
    new = [request for request in dict.fromkeys(requests) if request not in cache.constrained]
    for conventions in dict.fromkeys(request.conventions for request in new):
        alike = [request for request in new if request.conventions == conventions]
        for start in range(0, len(alike), _BATCH):
            batch = alike[start : start + _BATCH]
            first = _add(
                cache, batch, read_pointing([request.form for request in batch], conventions)
            )
            cache.constrained.update(zip(batch, range(first, first + len(batch)), strict=True))
    return [cache.constrained[request] for request in requests]


def _add(cache: CandidateCache, requests: Sequence[ConstrainedWord], pointing: Records) -> int:
    spelled = [consonants(request.form) for request in requests]
    constraints = [dict(request.constraints) for request in requests]
    owners, sources, spellings = cache.candidates_of(spelled)
    owners, candidates, repaired = _nearest(
        cache, owners, cache.candidates.rows.take(sources), spelled, constraints
    )
    scores = cache.score(owners, candidates, pointing)
    scores = log_softmax(scores, owners, starts_of(np.bincount(owners)))
    kept = keep_best(owners, scores, MOST_LISTED)
    owners, candidates = owners[kept], candidates.take(kept)
    starts = starts_of(np.bincount(owners))
    scores = unmarked = log_softmax(scores[kept], owners, starts)
    if any(request.precedents or request.name for request in requests):
        plain = cache.score(owners, candidates, np.zeros(len(requests), POINTING))
        unmarked = log_softmax(plain, owners, starts)
    answers = cache.to_analyses(candidates, [spelled[owner] for owner in owners.tolist()])
    numbers = map(_Numbers, *(candidates[name].tolist() for name in _Numbers._fields))
    flat = list(map(_Option, answers, numbers, scores.tolist(), unmarked.tolist()))
    reach = np.where(repaired, _COVERAGE_IF_REPAIRED, cache.reach(candidates.take(starts)))

    rows, owner_list = [], []
    for word, (request, first, last) in enumerate(
        zip(requests, starts, [*starts[1:], None], strict=True)
    ):
        letters, fixed = spelled[word], constraints[word]
        options = _conformed(cache, flat[first:last], letters, fixed)
        if precedents := [each for each in request.precedents if _suits(each, letters, fixed)]:
            options = _with_precedents(cache, options, precedents, pointing["seyame"][word])
            reach[word] = max(reach[word], 0.95)
        if request.name and _suits(request.name, letters, fixed):
            options = _as_name(cache, options, request.name, pointing["seyame"][word])
            reach[word] = max(reach[word], 0.95)
        if len(options) == 1 and all(name in fixed for name, _ in options[0].answer.analysis.pairs):
            reach[word] = 1
        for option in options:
            source = -1 - len(cache.answers)
            cache.answers[source] = option.answer
            rows.append((*option.numbers, source, option.score))
            owner_list.append(word)
    table = np.array(rows, OPTION)
    chosen, listed, weighed = options_of(
        np.array(owner_list), table, table["score"], table["source"]
    )
    return cache.add_words(spellings, pointing, chosen, listed, weighed, reach)


def _nearest(
    cache: CandidateCache,
    owners: Ints,
    candidates: Records,
    spelled: Sequence[str],
    constraints: Sequence[Constraints],
) -> tuple[Ints, Records, Bools]:
    """The candidates nearest to each word's constraints, and the words where none meets them."""
    matcher = ConstraintMatcher(cache.generator, constraints)
    mismatch = matcher.mismatch(owners, candidates)
    unmet: Ints = np.flatnonzero(np.minimum.reduceat(mismatch, starts_of(np.bincount(owners))))
    if len(unmet):
        starts = np.array([_fixed_start(spelled[word], constraints[word]) for word in unmet])
        letters = letters_of([spelled[word] for word in unmet])
        places, wider = cache.generator.generate(letters, np.zeros_like(unmet), starts)
        usual = ~np.isin(owners, unmet)
        owners = np.r_[owners[usual], unmet[places]]
        candidates = np.concatenate([candidates[usual], wider])
        hints = ConstraintMatcher(
            cache.generator, [_hint(cache, constraints[word]) for word in unmet]
        )
        far = matcher.mismatch(unmet[places], wider) + 0.5 * (hints.mismatch(places, wider) > 0)
        mismatch = np.r_[mismatch[usual], far]
    least = np.full(len(spelled), np.inf)
    np.minimum.at(least, owners, mismatch)
    kept = np.flatnonzero(mismatch == least[owners])
    kept = kept[np.argsort(owners[kept], kind="stable")]
    return owners[kept], candidates.take(kept), least >= 1


def _hint(cache: CandidateCache, constraints: Constraints) -> Constraints:
    """A known headword suggests its category."""
    lexeme = cache.roots.known(constraints.get("headword", ""))
    if lexeme is None:
        return {}
    return {"noun_type": "proper"} if lexeme.kind == "proper" else {"category": lexeme.kind}


def _fixed_start(letters: str, constraints: Constraints) -> int:
    starts = {start for start, _ in allowed_cuts(letters[:LONGEST], constraints)}
    return starts.pop() if len(starts) == 1 else -1


def _conformed(
    cache: CandidateCache, options: Sequence[_Option], letters: str, fixed: Constraints
) -> list[_Option]:
    distinct: dict[Analysis, _Option] = {}
    for option in options:
        was = option.answer.analysis
        analysis = conform(was, letters, fixed)
        if analysis["headword"] != was["headword"] and "root" not in fixed:
            kind = kind_of(analysis["category"], analysis["noun_type"])
            analysis = analysis.replace({"root": cache.roots.guess(analysis["headword"], kind)[0]})
        if analysis is not was:
            option = _option_for(cache, analysis, option)
        if "root" in fixed:
            option = option._replace(answer=option.answer._replace(confidence=1.0))
        distinct.setdefault(analysis, option)
    return list(distinct.values())


def _option_for(cache: CandidateCache, analysis: Analysis, like: _Option) -> _Option:
    """An option for an analysis that no rule gave. Parts that the model lacks stay as in `like`."""
    lexicon = cache.generator.lexicon
    tag, suffix_tag, kind, _ = split_tags(analysis)
    numbers = _Numbers(
        lexicon.prefixes.places.get(analysis["prefix"], like.numbers.prefix),
        lexicon.tags.places.get(tag, like.numbers.tag),
        lexicon.suffixes.places.get((analysis["suffix"], *suffix_tag), like.numbers.suffix),
        lexicon.lexemes.places.get(Lexeme(analysis["headword"], analysis["root"], kind), GUESS),
    )
    answer = ScoredAnalysis(analysis, cache.roots.known(analysis["headword"]) is None)
    return like._replace(answer=answer, numbers=numbers)


def _suits(precedent: Analysis, letters: str, fixed: Constraints) -> bool:
    spells = precedent["prefix"] + precedent["stem"] + precedent["suffix"] == letters
    return spells and precedent.meets(fixed)


def _as_name(
    cache: CandidateCache, options: Sequence[_Option], name: Analysis, seyame: int
) -> list[_Option]:
    """A name that the model knows keeps its own headword and root."""

    def is_name(option: _Option) -> bool:
        return option.answer.analysis.meets({"stem": name["stem"], "noun_type": "proper"})

    if not any(is_name(each) and not each.answer.guessed for each in options):
        options = _with_precedents(cache, options, [name], seyame)
    return [each._replace(score=each.score + _NAME_BONUS * is_name(each)) for each in options]


def _with_precedents(
    cache: CandidateCache, options: Sequence[_Option], precedents: Sequence[Analysis], seyame: int
) -> list[_Option]:
    """The first precedent takes the lead that counts gave. What marks and context add stays."""
    by_analysis = {option.answer.analysis: option for option in options}
    best = options[0]
    lead = max(option.unmarked for option in options)
    for rank, precedent in enumerate(dict.fromkeys(precedents)):
        option = by_analysis.get(precedent)
        if option and option.unmarked > _PLAUSIBLE:
            overtakes = rank == 0 and option.unmarked < lead
            bonus = lead - option.unmarked + _OVERTAKING_BONUS if overtakes else _PRECEDENT_BONUS
            score = option.score + bonus
        else:
            option = _option_for(cache, precedent, option or best)
            score = best.score + (_NEW_ANALYSIS_BONUS if rank == 0 else -1)
            plural = cache.generator.tags.wants_seyame[option.numbers.tag]
            rival_plural = cache.generator.tags.wants_seyame[best.numbers.tag]
            if seyame >= Seyame.ABSENT and plural != rival_plural == (seyame == Seyame.PRESENT):
                score = best.score - _VETO
        answer = option.answer._replace(guessed=False, confidence=1.0)
        by_analysis[precedent] = option._replace(answer=answer, score=score)
    return list(by_analysis.values())

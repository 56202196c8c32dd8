"""List the analyses that a word's consonants allow, with the counts that speak for each."""

import numpy as np

from nuhara.morph.engine.arrays import (
    Floats,
    Ints,
    Records,
    best_first,
    distinct,
    keep_best,
    key_of,
    records,
)
from nuhara.morph.engine.lexicon.counts import FORMAL, LEVELS_PER_NAT, LEXICAL, Counts, level, pick
from nuhara.morph.engine.lexicon.lexicon import Lexicon
from nuhara.morph.engine.lexicon.rules import PatternMatches, Rules, Segmentations
from nuhara.morph.engine.lexicon.tags import Tags

EVIDENCE = (
    *LEXICAL,
    *("lexeme", "guess", "novelty", "rule", "stem rule", "prefix", "regular", "join", "change"),
    *("tag", "rule's novelty", "headword", "slots", "size", "familiarity"),
    *FORMAL,
)
ENTRY_SEEN, WORD_SEEN = EVIDENCE.index("entry"), EVIDENCE.index("familiarity")
CANDIDATE = np.dtype(
    [
        *((name, "u8") for name in ("stem", "headword")),
        *((name, "i4") for name in ("prefix", "tag", "suffix", "lexeme", "change")),
        *((name, "i1") for name in ("start", "size")),
        ("evidence", "u1", len(EVIDENCE)),
    ],
    align=True,
)
GUESS = -1
"""The lexeme of a candidate whose headword is unknown."""
FAMILIAR = int(level(np.array(2.5)))
_SEEN = int(level(np.array(0.9)))
"""No headword is guessed for a word that was seen."""

_KNOWN, _GUESSED = (20, 13.0), (14, 6.5)
"""How many candidates a word keeps, and how far behind the most promising they may be."""
_MOST_GUESSED_PATTERNS = 10
_WIDE = 25


FAMILIARITIES = 4


def familiarity_of(candidates: Records) -> Ints:
    """0 for a guess, then: a new form of a known lexeme, a rare word, and a familiar one."""
    seen = candidates["evidence"][:, ENTRY_SEEN]
    familiarity: Ints = (
        (candidates["lexeme"] != GUESS).astype(np.intp) + (seen > 0) + (seen >= FAMILIAR)
    )
    return familiarity


class CandidateGenerator:
    def __init__(self, lexicon: Lexicon, tags: Tags, rules: Rules, counts: Counts) -> None:
        self.lexicon, self.tags, self.rules, self.counts = lexicon, tags, rules, counts

    def generate(
        self, letters: Ints, folds: Ints, starts: Ints | None = None
    ) -> tuple[Ints, Records]:
        """Each candidate's word, in order, and the candidates. Every word gets at least one.

        With `starts`, the list is as wide as can be, for words that constraints have narrowed.
        """
        cuts = self.rules.cuts(letters, starts)
        fits = self.rules.fits(cuts)
        wide = starts is not None
        fold = folds[cuts.word][fits.cut]
        keys = key_of(fits.headword + self.rules.kind[self.rules.change_of[fits.pattern]])
        places, lexemes = self.rules.lexemes.join(keys)
        alive = pick(self.counts.lexemes, fold[places], lexemes) > 0
        places, lexemes = places[alive], lexemes[alive]
        known = self._known(cuts, fits, fold, places, lexemes, wide)

        familiarity = np.zeros(len(letters), np.uint8)
        np.maximum.at(familiarity, known["word"], known["entry"])
        unsure = (familiarity[cuts.word] < _SEEN)[fits.cut] | wide
        unsure[places] = False
        guessed = self._guessed(cuts, fits, fold, np.flatnonzero(unsure), wide)
        rows = {name: np.concatenate([known[name], guessed[name]]) for name in guessed}
        order = np.argsort(rows["word"], kind="stable")
        rows = {name: column[order] for name, column in rows.items()}
        rows["familiarity"] = familiarity[rows["word"]]
        return _with_fallbacks(rows["word"], self._describe(rows, cuts, fits), letters)

    def _expand(
        self, cuts: Segmentations, fits: PatternMatches, fold: Ints, places: Ints
    ) -> dict[str, Ints]:
        """A row for each usable rule of some fits. `owner` is the place in `places`."""
        owner, rule = self.rules.groups.members(fits.group[places])
        usable = pick(self.counts.usable, fold[places][owner], rule)
        owner, rule = owner[usable], rule[usable]
        fit = places[owner]
        cut = fits.cut[fit]
        return {
            "owner": owner,
            "fit": fit,
            "rule": rule,
            "word": cuts.word[cut],
            "fold": fold[fit],
            "prefix": cuts.prefix[cut],
            "stem": cuts.stem[cut],
            "tag": self.rules.tag[rule],
            "suffix": self.rules.suffix[rule],
        }

    def _known(
        self,
        cuts: Segmentations,
        fits: PatternMatches,
        fold: Ints,
        places: Ints,
        lexemes: Ints,
        wide: bool,
    ) -> dict[str, Ints]:
        rows, counts = self._expand(cuts, fits, fold, places), self.counts
        rows["lexeme"], fold = lexemes[rows["owner"]], rows["fold"]
        entry, trait = (
            counts.lexical[name](fold, LEXICAL[name](rows, self.tags))
            for name in ("entry", "trait")
        )
        rows["entry"] = entry
        priority = (
            (entry > 0) * 5.0
            + (trait > 0) * 2.5
            + (
                entry * 1.0
                + trait * 0.2
                + pick(counts.stem_rules, fold, self.rules.stem_rule[rows["rule"]]) * 0.4
                + pick(counts.rules, fold, rows["rule"]) * 0.4
                + pick(counts.prefixes, fold, rows["prefix"]) * 0.5
            )
            / LEVELS_PER_NAT
        )
        return _best(rows, rows["lexeme"], priority, None if wide else _KNOWN)

    def _guessed(
        self, cuts: Segmentations, fits: PatternMatches, fold: Ints, places: Ints, wide: bool
    ) -> dict[str, Ints]:
        counts, cut = self.counts, fits.cut[places]
        priority = pick(counts.pattern_novelty, fold[places], fits.pattern[places])
        priority += pick(counts.prefixes, fold[places], cuts.prefix[cut]) / LEVELS_PER_NAT
        grouped = priority + pick(counts.group_novelty, fold[places], fits.group[places])
        kept = keep_best(cuts.word[cut], grouped, _MOST_GUESSED_PATTERNS * (_WIDE if wide else 1))
        rows = self._expand(cuts, fits, fold, places[kept])
        rows["lexeme"] = np.full(len(rows["rule"]), GUESS)
        priority = priority[kept][rows["owner"]] + pick(counts.novelty, rows["fold"], rows["rule"])
        return _best(rows, fits.headword[rows["fit"]], priority, None if wide else _GUESSED)

    def _describe(
        self, rows: dict[str, Ints], cuts: Segmentations, fits: PatternMatches
    ) -> Records:
        counts, rules, tags = self.counts, self.rules, self.tags
        fold, rule, cut = rows["fold"], rows["rule"], fits.cut[rows["fit"]]
        pattern = fits.pattern[rows["fit"]]
        rows |= {name: getattr(cuts, name)[cut] for name in ("outline", "start", "size")}
        rows |= {"change": rules.change[rule], "headword": fits.headword[rows["fit"]]}
        guess = rows["lexeme"] == GUESS
        known = np.flatnonzero(~guess)
        lexical = {
            name: rows[name][known] for name in ("lexeme", "stem", "tag", "suffix", "prefix")
        }
        evidence = np.zeros((len(EVIDENCE), len(rule)), np.uint8)
        row_of = dict(zip(EVIDENCE, evidence, strict=True))
        for name, key in LEXICAL.items():
            row_of[name][known] = counts.lexical[name](fold[known], key(lexical, tags))
        novelty = pick(counts.novelty, fold, rule) + pick(counts.pattern_novelty, fold, pattern)
        lexemes = np.where(guess, len(self.lexicon.lexemes), rows["lexeme"])
        found = {
            "lexeme": pick(counts.lexemes, fold, lexemes),
            "guess": guess * 48,
            "novelty": np.clip((novelty + 30) * 6, 0, 255) * guess,
            "rule": pick(counts.rules, fold, rule),
            "stem rule": pick(counts.stem_rules, fold, rules.stem_rule[rule]),
            "prefix": pick(counts.prefixes, fold, rows["prefix"]),
            "regular": rules.regular[rule] * 48,
            "join": pick(counts.joins, fold, rules.join[rule]),
            "change": pick(counts.changes, fold, rows["change"]),
            "tag": pick(counts.tags, fold, rows["tag"]),
            "rule's novelty": np.clip((pick(counts.novelty, fold, rule) + 8) * 8, 0, 255),
            "headword": counts.headwords(fold, key_of(rows["headword"])) * guess,
            "slots": rules.slots_of[pattern] * 12,
            "size": rows["size"] * 12,
            "familiarity": rows["familiarity"],
            **{name: counts.formal[name](fold, key(rows, tags)) for name, key in FORMAL.items()},
        }
        for name, values in found.items():
            row_of[name][:] = values
        columns = {name: rows[name] for name in CANDIDATE.names or () if name in rows}
        return records(CANDIDATE, len(rule), evidence=evidence.T, **columns)


def _best(
    rows: dict[str, Ints], identity: Ints, priority: Floats, bounds: tuple[int, float] | None
) -> dict[str, Ints]:
    """Each word's most promising rows. Where two rules give one analysis, the better stays."""
    order, ranks = best_first(rows["word"], priority)
    if bounds:
        (most, behind), lead = bounds, priority[order]
        order = order[(ranks < most) & (lead > lead[np.arange(len(order)) - ranks] - behind)]
    analyses = key_of(identity[order], *(rows[name][order] for name in _DISTINGUISHING))
    order = order[np.sort(distinct(analyses)[0])]
    return {name: column[order] for name, column in rows.items()}


_DISTINGUISHING = ("word", "stem", "tag", "suffix")


def _with_fallbacks(words: Ints, candidates: Records, letters: Ints) -> tuple[Ints, Records]:
    """A word that no rule fits is a noun, and its own headword."""
    missing = np.flatnonzero(np.bincount(words, minlength=len(letters)) == 0)
    if not len(missing):
        return words, candidates
    sizes = np.count_nonzero(letters[missing], axis=1)
    places = np.searchsorted(words, missing)
    fallbacks = records(CANDIDATE, len(missing), lexeme=GUESS, size=sizes)
    return np.insert(words, places, missing), np.insert(candidates, places, fallbacks)

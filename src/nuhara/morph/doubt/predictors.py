"""What foretells an error in a word's best reading: its rivals, its kind, and how rare it is."""

import numpy as np

from nuhara.morph.doubt.calibrator import PREDICTORS, Predictors
from nuhara.morph.engine.arrays import Bools, Floats, Ints, Keys, key_of
from nuhara.morph.engine.candidates.generator import GUESS, CandidateGenerator
from nuhara.morph.engine.decoding.decoder import RankedWords
from nuhara.morph.engine.lexicon.counts import LEVELS_PER_NAT, LEXICAL
from nuhara.morph.engine.lexicon.diacritics import Seyame, Style
from nuhara.morph.engine.lexicon.lexicon import STEM_FIELDS

FINITE = ("perfect", "imperfect", "imperative")
VERB_TAGS = ("conjugation", "aspect", "person", "number")
"""Those of a finite verb that belong to the core of its analysis."""

_FLOOR = 0.001
_FAMILIAR = np.float32(1.5)
_COUNT_SCALE = np.float32(1 / (3 * LEVELS_PER_NAT))


class PredictorReader:
    def __init__(self, generator: CandidateGenerator) -> None:
        self._generator = generator
        columns = dict(zip(STEM_FIELDS, np.array(generator.lexicon.tags).T, strict=True))

        def has(name: str, *values: str) -> Bools:
            return np.isin(columns[name], values)

        def numbered(*names: str) -> Keys:
            return key_of(*(generator.tags.values[:, STEM_FIELDS.index(name)] for name in names))

        self._is_finite = finite = has("aspect", *FINITE)
        self._verb_tags, self._conjugation = numbered(*VERB_TAGS) * finite, numbered("conjugation")
        is_he = has("person", "third") & has("number", "singular") & has("gender", "masculine")
        is_we = has("person", "first") & has("number", "plural")
        self._kinds = {
            "function word": has("category", "particle", "pronoun", "numeral", "adverb"),
            "participle": has("aspect", "participle"),
            "adjective": has("category", "adjective"),
            "proper noun": has("noun_type", "proper"),
            "imperative": has("aspect", "imperative"),
            "he or we": has("aspect", "imperfect") & (is_he | is_we),
        }
        self._conjugations = {
            "unvowelled peal": finite & has("conjugation", "peal"),
            "unvowelled pael": finite & has("conjugation", "pael"),
            "unvowelled passive": finite & has("conjugation", "ethpeal", "ethpael"),
        }
        self._headwords = np.append(key_of(generator.rules.lexeme_headword), np.uint64(0))

    def read(self, ranked: RankedWords) -> Predictors:
        lattice, counts, tags = ranked.lattice, self._generator.counts, self._generator.tags
        options, starts, best = lattice.options, lattice.starts, ranked.best
        rows = {
            name: options[name].astype(np.intp) for name in ("prefix", "tag", "suffix", "lexeme")
        }
        lead, total = best[lattice.owners], np.add.reduceat(ranked.probabilities, starts)

        def share(chosen: Bools) -> Floats:
            shares: Floats = np.add.reduceat(ranked.probabilities * chosen, starts) / total
            return shares

        def like_best(values: Keys | Ints) -> Bools:
            alike: Bools = values == values[lead]
            return alike

        guesses = rows["lexeme"] == GUESS
        # Guesses have no number for their headword, and are told apart by where they cut the word.
        headword = like_best(self._headwords[rows["lexeme"]]) & like_best(rows["prefix"])
        headword &= like_best(tags.suffix_size[rows["suffix"]] * guesses)
        core = share(headword & like_best(self._verb_tags[rows["tag"]]))
        whole = ranked.probabilities[best] / total
        other_tags, core_odds = _odds(whole / core), _odds(core)

        own = {name: column[best] for name, column in rows.items()}
        tag, is_guess, fold = own["tag"], guesses[best], np.zeros(len(best), np.intp)
        finite, pointing = self._is_finite[tag], ranked.words["pointing"]
        # A word with constraints or precedents counts as familiar, and its conjugation as shown.
        is_told = options["source"][best] < 0
        unvowelled = (pointing["style"] < Style.ROUGH) & ~is_told
        levels = [counts.lexical[n](fold, LEXICAL[n](own, tags)) for n in ("trait", "lexeme tag")]
        seen = np.array([counts.lexemes[0][own["lexeme"]], *levels]) * _COUNT_SCALE
        lexeme, trait, with_tag = np.maximum(seen, _FAMILIAR * is_told)
        found = {
            "constant": np.ones(len(best)),
            "whole": _odds(ranked.probabilities[best] * ranked.words["reach"]),
            "headword": _odds(share(headword)),
            "core": core_odds,
            "other tags": other_tags,
            "other tags, no seyame": other_tags * (pointing["seyame"] == Seyame.UNUSED),
            "finite": finite,
            "finite core": core_odds * finite,
            "conjugation": _odds(share(like_best(self._conjugation[rows["tag"]]))) * finite,
            "finite rival": _odds(share(self._is_finite[rows["tag"]])) * ~finite,
            "guess": is_guess & ~is_told,
            "suffix": tags.suffix_size[own["suffix"]] > 0,
            **{name: of_tag[tag] for name, of_tag in self._kinds.items()},
            **{name: of_tag[tag] & unvowelled for name, of_tag in self._conjugations.items()},
            "lexeme count": lexeme,
            "trait count": trait,
            "tag count": with_tag,
            "finite lexeme count": lexeme * finite,
            "finite trait count": trait * finite,
        }
        return np.array([found[name] for name in PREDICTORS], np.float32)[:, ranked.wanted]


def _odds(chances: Floats) -> Floats:
    odds: Floats = np.log((chances + _FLOOR) / (1 + _FLOOR - chances.clip(max=1)))
    return odds

"""Finding the words whose vowels or dots contradict their best reading."""

import numpy as np

from nuhara.morph.engine.arrays import Bools, Ints, Keys, Records
from nuhara.morph.engine.candidates.generator import GUESS
from nuhara.morph.engine.decoding.candidate_cache import CandidateCache
from nuhara.morph.engine.lexicon.counts import POINTED, Rows
from nuhara.morph.engine.lexicon.diacritics import EACH_LETTER, STRIDE, Dots, I, Seyame, Style
from nuhara.morph.engine.lexicon.letter_codes import text_keys
from nuhara.morph.engine.lexicon.lexicon import STEM_FIELDS
from nuhara.morph.engine.lexicon.tags import DOT_ABOVE, DOT_BELOW

_UNLIKELY_DOT = 0.02
_LETTER = np.uint64((1 << STRIDE) - 1)
_EVERY_I = EACH_LETTER * np.uint64(I)


class MarkConflicts:
    """Each method takes some words' best options, and their pointing."""

    def __init__(self, cache: CandidateCache) -> None:
        self._cache, generator = cache, cache.generator
        self._tags, self._counts = generator.tags, generator.counts
        columns = dict(zip(STEM_FIELDS, np.array(generator.lexicon.tags).T, strict=True))
        self._is_singular = columns["number"] == "singular"
        # Only these two pairs are dotted alike by all scribes: ܩ̣ܛܠ and ܩ̇ܛܠ, ܗ̣ܘ and ܗ̇ܘ.
        is_simple = (columns["conjugation"] == "peal") & (columns["aspect"] != "imperfect")
        is_plain = (is_simple | (columns["demonstrative"] == "far")) & self._is_singular
        chances = self._tags.dot_chances
        unlikely = (chances > 0) & (chances <= _UNLIKELY_DOT) & is_plain[:, None]
        self._barred_dots = unlikely[:, DOT_ABOVE] * int(Dots.ABOVE)
        self._barred_dots += unlikely[:, DOT_BELOW] * int(Dots.BELOW)
        self._is_his = np.array([each[0] == "ܗ" for each in generator.lexicon.suffixes])
        self._is_his &= ~self._tags.hers

    def dots(self, options: Records, pointing: Records) -> Bools:
        tag, dots = options["tag"], pointing["dots"]
        # A word with dots on both sides has them for some other purpose, such as an accent.
        side = dots & int(Dots.ABOVE | Dots.BELOW)
        conflicts: Bools = (
            ((pointing["seyame"] == Seyame.PRESENT) & self._is_singular[tag])
            | ((side > 0) & (side == self._barred_dots[tag]))
            | ((dots & int(Dots.FEMININE) > 0) & self._is_his[options["suffix"]])
        )
        return conflicts

    def vowels(self, options: Records, pointing: Records) -> Bools:
        """A letter has a vowel that it never had in training, in this word or its like."""
        conflicts = np.zeros(len(options), bool)
        places = np.flatnonzero((pointing["style"] > Style.NONE) & (options["lexeme"] != GUESS))
        if not len(places):
            return conflicts
        rows, own = self._rows(options.take(places)), pointing.take(places)
        is_known, is_odd = self._compare("entry", rows, own["vowels"], own["style"] != Style.FULL)
        # Most words were seen with these very vowels.
        left = np.flatnonzero(is_odd | ~is_known)
        rows, own = {name: column[left] for name, column in rows.items()}, own.take(left)
        is_rough = own["style"] != Style.FULL
        # The vowel on a stem's last letter belongs to what follows it.
        inner = own["vowels"] & ~(_LETTER << _bits(self._tags.suffix_size[rows["suffix"]]))
        in_ending = self._compare("ending", rows, own["vowels"], is_rough)[1]
        in_stem = self._compare("lexeme's stem", rows, inner, is_rough)[1]
        in_opening = self._compare("lexeme's opening", rows, inner, is_rough)[1]
        # A verb's first vowels change with its ending.
        in_opening &= ~self._tags.is_verb[rows["tag"]]
        conflicts[places[left]] = in_ending | in_stem | in_opening
        return conflicts

    def _compare(
        self, stretch: str, rows: Rows, vowels: Keys, is_rough: Bools
    ) -> tuple[Bools, Bools]:
        """Whether that stretch was seen with vowels, and whether it now has one that is new."""
        (key, part), seen = POINTED[stretch], self._counts.vowel_counts[stretch]
        places = seen.any.index.find(key(rows, self._tags))
        is_known, usual = seen.any.levels[0][places] > 0, seen.vowels[0][places]
        # An Eastern e is often a Western i.
        usual |= ((usual & _EVERY_I) >> np.uint64(1)) * is_rough
        strange = part(vowels, rows, self._tags) & ~usual & ~EACH_LETTER
        return is_known, is_known & (strange > 0)

    def _rows(self, options: Records) -> Rows:
        rows: dict[str, Ints] = {n: options[n].astype(np.intp) for n in ("lexeme", "tag", "suffix")}
        sources, candidates = options["source"], self._cache.candidates.rows
        rows["stem"] = candidates["stem"][sources.clip(min=0)]
        rows["size"] = candidates["size"][sources.clip(min=0)].astype(np.intp)
        # The options of a word with constraints or precedents are not among the candidates.
        if len(others := np.flatnonzero(sources < 0)):
            stems = [each.analysis["stem"] for each in self._cache.answers_of(sources[others])]
            rows["stem"][others], rows["size"][others] = text_keys(stems), list(map(len, stems))
        return rows


def _bits(letters: Ints) -> Keys:
    return (letters * STRIDE).astype(np.uint64)

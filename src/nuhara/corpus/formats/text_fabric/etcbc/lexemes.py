"""The ETCBC's lexemes as headwords of this scheme.

It cites a noun in the absolute state and a verb by three radicals. Here a noun is cited in the
emphatic, and a hollow or doubled verb usually by two letters.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from nuhara.corpus.formats.text_fabric.etcbc.tags import (
    agrees,
    allowed_values,
    is_content_word,
    is_nominal_participle,
)
from nuhara.corpus.formats.text_fabric.etcbc.words import EtcbcWord, Slot
from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Sentence
from nuhara.morph.paradigms import Lexeme, Paradigms, spell_out

_MAJORITY = 0.5


class KnownWords:
    """This scheme's analyses of some words, and all else that their lexemes can spell."""

    def __init__(self, analyses: Iterable[Analysis]) -> None:
        counts = Counter(each.replace({"prefix": ""}) for each in analyses)
        self._attested: defaultdict[str, list[Analysis]] = defaultdict(list)
        for each, _ in counts.most_common():
            self._attested[each["stem"] + each["suffix"]].append(each)
        self.paradigms = Paradigms(dict.fromkeys(map(Lexeme.of, counts)))

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> "KnownWords":
        return cls(each for words in sentences for word in words for each, _ in word.analyses)

    def attested(self, word: EtcbcWord) -> list[Analysis]:
        """The analyses seen for its letters that agree with its tags, the commonest first."""
        return _agreeing(self._attested.get(word.letters, ()), word)

    def readings(self, word: EtcbcWord, headwords: Iterable[str]) -> list[Analysis]:
        """Its analyses under the first of the headwords that has any."""
        pools = self.attested(word), generated(self.paradigms, word)
        for headword in headwords:
            for pool in pools:
                if found := [each for each in pool if each["headword"] == headword]:
                    return found
        return []


def generated(paradigms: Paradigms, word: EtcbcWord) -> list[Analysis]:
    spelled = (
        spell_out(word.letters, paradigms.lexemes[index], inflection)
        for index, inflection in paradigms.find(word.letters)
    )
    return _agreeing(spelled, word)


def _agreeing(analyses: Iterable[Analysis], word: EtcbcWord) -> list[Analysis]:
    allowed = allowed_values(word)
    return [each.replace({"prefix": word.prefix}) for each in analyses if agrees(each, allowed)]


class EtcbcLexeme:
    """One ETCBC lexeme, with its occurrences."""

    def __init__(self, slot: Slot, words: Mapping[EtcbcWord, int], known: KnownWords) -> None:
        self.slot = slot
        self.words = words
        self.headwords = list(dict.fromkeys(self._spellings()))
        """The ways in which this scheme may spell it, the likeliest first."""
        if self._share_read(known) < _MAJORITY:
            self.headwords += self._spelled_otherwise(known)
        self.is_known = self._share_read(known) >= _MAJORITY

    def as_lexeme(self) -> Lexeme:
        """As a new lexeme, whose root is not yet known unless it is a verb or a name."""
        headword, slot = self.headwords[0], self.slot
        if slot.sp == "verb":
            return Lexeme(headword, headword, "verb", conjugation=_rare_conjugation(headword))
        if slot.ls == "prop":
            return Lexeme(headword, headword, "noun", "proper")
        if slot.sp == "adjv":
            return Lexeme(headword, "", "adjective")
        genders = Counter(word.main.gn for word in self.words if word.main)
        is_feminine = genders["f"] > genders["m"] or (not genders["m"] and headword.endswith("ܬܐ"))
        return Lexeme(headword, "", "noun", "common", "feminine" if is_feminine else "masculine")

    def _spellings(self) -> list[str]:
        by_rule = spellings_by_rule(self.slot)
        if self.slot.sp == "verb":
            return by_rule
        if self.slot.ls == "prop":
            return [*by_rule, *(word.letters for word in self.words)]
        return [*self._emphatic_singulars(by_rule), *by_rule]

    def _emphatic_singulars(self, by_rule: list[str]) -> list[str]:
        counts: Counter[str] = Counter()
        for word, count in self.words.items():
            main = word.main
            if main and not word.suffix and (main.st, main.nu) == ("emph", "sg"):
                # The feminine of an adjective, or of a king, is no headword.
                is_derived = word.letters.endswith("ܬܐ") and not by_rule[0].endswith("ܬܐ")
                if not (is_derived and (main.sp == "adjv" or self.slot.gn == "m")):
                    counts[word.letters] += count
        return [letters for letters, _ in counts.most_common()]

    def _share_read(self, known: KnownWords) -> float:
        read = sum(n for word, n in self.words.items() if known.readings(word, self.headwords))
        return read / sum(self.words.values())

    def _spelled_otherwise(self, known: KnownWords) -> list[str]:
        """The headword under which most of its forms are already known, as ܒܢܝܐ is under ܒܪܐ."""
        counts: Counter[str] = Counter()
        for word, count in self.words.items():
            for headword in {each["headword"] for each in known.attested(word)}:
                counts[headword] += count
        enough = _MAJORITY * sum(self.words.values())
        return [headword for headword in sorted(counts) if counts[headword] > enough]


def lexemes_of(words: Iterable[EtcbcWord], known: KnownWords) -> dict[EtcbcWord, EtcbcLexeme]:
    """The entry of each noun, adjective and verb."""
    by_lexeme: defaultdict[tuple[str, str, bool], Counter[EtcbcWord]] = defaultdict(Counter)
    for word, count in Counter(words).items():
        if (main := word.main) and is_content_word(main) and not is_nominal_participle(word):
            by_lexeme[main.lex, main.sp, main.ls == "prop"][word] = count
    entries = {}
    for counts in by_lexeme.values():
        commonest = counts.most_common(1)[0][0].main
        assert commonest is not None
        entries.update(dict.fromkeys(counts, EtcbcLexeme(commonest, counts, known)))
    return entries


def spellings_by_rule(slot: Slot) -> list[str]:
    """The lexeme as this scheme would cite it, the likeliest way first."""
    lexeme, is_feminine = slot.lexeme, slot.gn == "f" and slot.sp != "adjv"
    if slot.sp == "verb":
        return _verb_spellings(lexeme)
    if slot.ls == "prop":
        return [lexeme]
    if lexeme.endswith("ܐ"):
        feminine, others = [lexeme[:-1] + "ܬܐ"], [lexeme[:-1] + "ܝܐ", lexeme]
        return feminine + others if is_feminine else others + feminine
    takes_taw = lexeme.endswith("ܘ") or (lexeme.endswith("ܝ") and is_feminine)
    return [lexeme + ending for ending in (("ܬܐ", "ܐ", "") if takes_taw else ("ܐ", "ܬܐ", ""))]


def _verb_spellings(radicals: str) -> list[str]:
    first, last = radicals[0], radicals[-1]
    if last == "ܝ":
        with_alaph = radicals[:-1] + "ܐ"
        return [with_alaph, radicals, "ܐ" + radicals] if len(radicals) == 3 else [radicals]
    if len(radicals) == 3 and radicals[1] in "ܘܝ":
        return [first + last, first + "ܘ" + last, first + "ܝ" + last]
    if len(radicals) == 3 and radicals[1] == last:
        return [first + last, radicals]
    return [radicals]


def _rare_conjugation(headword: str) -> str:
    if len(headword) <= 3:
        return ""
    return "shaphel" if headword[0] == "ܫ" else "paiel" if headword[1] == "ܝ" else "palpel"

"""Pointing words by their analyses."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from nuhara.morph.analysis import Analysis
from nuhara.morph.script import consonants
from nuhara.morph.tradition import Tradition
from nuhara.morph.vowels.attested import Attested
from nuhara.morph.vowels.evidence import ANY, allowed_vowels, as_written
from nuhara.morph.vowels.features import Context, Form, context_of, cut
from nuhara.morph.vowels.lexeme_forms import cells, citation_form
from nuhara.morph.vowels.signs import NONE, UNVOWELLED, Pointing, Vowel, read_vowels, write_vowels
from nuhara.morph.vowels.weights import Weights, restricted

CONTRADICTION = -4.0
"""A `fit` below this says that a word's vowels are not those of the analysis."""

_ABBREVIATION_MARK = "\u070f"
_LONGEST = 40
_AT_ONCE = 512
_REMEMBERED = 1 << 15
_VOWELS = tuple(Vowel)


class _Request(NamedTuple):
    word: str
    analysis: Analysis | None
    tradition: Tradition
    context: Context | None = None


class Vocaliser:
    """It takes any analysis in the Syriac scheme. Several threads may use it at once.

    Words that are asked for together cost much less than one by one.
    """

    def __init__(self, weights: Weights, attested: Attested) -> None:
        self.weights, self.attested = weights, attested
        self._remembered: dict[_Request, str] = {}

    def vocalise(self, word: str, analysis: Analysis | None, tradition: Tradition) -> str:
        """The word with the vowels and seyame of the analysis, and all signs that it had.

        Vowels of the other tradition are rewritten in this one. A word without an analysis, and an
        abbreviation, stay as they are.
        """
        return self.readings(word, [analysis], tradition)[0]

    def readings(
        self, word: str, analyses: Sequence[Analysis | None], tradition: Tradition
    ) -> list[str]:
        """One word, as each of the analyses has it."""
        return self._answers([_Request(word, each, tradition) for each in analyses])

    def sentence(
        self, words: Sequence[str], analyses: Sequence[Analysis | None], tradition: Tradition
    ) -> list[str]:
        """Running words, whose neighbours settle what tags do not, such as ܗܽܘ or ܗ̱ܘ."""
        return self.sentences([(words, analyses)], tradition)[0]

    def sentences(
        self,
        sentences: Sequence[tuple[Sequence[str], Sequence[Analysis | None]]],
        tradition: Tradition,
    ) -> list[list[str]]:
        requests = [
            _Request(word, analyses[at], tradition, context_of(words, analyses, at))
            for words, analyses in sentences
            for at, word in enumerate(words)
        ]
        answers = iter(self._answers(requests))
        return [[next(answers) for _ in words] for words, _ in sentences]

    def headword(self, analysis: Analysis, tradition: Tradition, listed: str = "") -> str:
        """The pointed headword. It keeps the vowels of `listed`, a dictionary's spelling of it."""
        letters = analysis["headword"]
        word = listed if consonants(listed) == letters else letters
        return self.vocalise(word, citation_form(analysis, self.attested), tradition)

    def as_listed(
        self, word: str, pointed: str, analysis: Analysis | None, tradition: Tradition, listed: str
    ) -> str:
        """`pointed`, with the stem as a dictionary points it, since tags cannot tell homographs.

        Only a noun without vowels of its own changes, and only where it has its headword's shape.
        """
        if not (analysis and listed and read_vowels(listed).has_vowels):
            return pointed
        letters, vowels, _ = read_vowels(pointed, tradition)
        headword, (start, _) = analysis["headword"], cut(letters, analysis)
        last = start + len(headword) - 2
        has_shape = (
            analysis["category"] == "noun"
            and consonants(listed) == headword == letters[start : last + 1] + "ܐ"
            and last > start
            and vowels[last] not in UNVOWELLED
            and not (analysis["number"] == "plural" and letters[last] in "ܬܝ")
        )
        if not has_shape or read_vowels(word).has_vowels:
            return pointed
        stem = read_vowels(self.headword(analysis, tradition, listed), tradition).vowels[:-2]
        # A prefix's vowel depends on whether the first letter has one.
        upsets_prefix = start > 0 and (stem[0] in UNVOWELLED) != (vowels[start] in UNVOWELLED)
        if upsets_prefix or stem == vowels[start:last]:
            return pointed
        mended = (*vowels[:start], *stem, *vowels[last:])
        return write_vowels(word, mended, tradition, has_seyame(analysis))

    def paradigm(self, analysis: Analysis, tradition: Tradition) -> list[tuple[str, Analysis]]:
        """The lexeme's pointed forms without suffixes. A verb's are those of this conjugation."""
        forms = cells(analysis, self.attested)
        pointed = self._answers([_Request(form["stem"], form, tradition) for form in forms])
        return list(zip(pointed, forms, strict=True))

    def fit(
        self,
        pairs: Sequence[tuple[str, Analysis]],
        tradition: Tradition | None = None,
        complete: bool = False,
    ) -> list[float]:
        """For each word, the log probability of its own vowels given the analysis; 0 without any.

        `tradition` is the text's, if it is pointed. `complete` says that it leaves no vowel out.
        """
        forms, allowed, places = [], [], []
        for at, (word, analysis) in enumerate(pairs):
            own = read_vowels(word, tradition)
            if own.tradition and own.has_vowels and len(own.letters) <= _LONGEST:
                forms.append(Form(own.letters, analysis, own.tradition))
                is_whole = complete and own.looks_complete
                allowed.append(allowed_vowels(own, analysis, own.tradition, is_whole))
                places.append(at)
        fits = [0.0] * len(pairs)
        for start in range(0, len(forms), _AT_ONCE):
            run = slice(start, start + _AT_ONCE)
            free = self.weights.chain(forms[run], [_any(form) for form in forms[run]])
            logs = restricted(free, allowed[run]).log_total() - free.log_total()
            for at, log in zip(places[run], logs.tolist(), strict=True):
                fits[at] = log
        return fits

    def contradicts(self, word: str, analysis: Analysis) -> bool:
        """Whether the vowels that the word has are not those of the analysis."""
        return self.fit([(word, analysis)])[0] < CONTRADICTION

    def _answers(self, requests: Sequence[_Request]) -> list[str]:
        known = self._remembered
        if len(known) > _REMEMBERED:
            known = self._remembered = {}
        new = []
        for request in dict.fromkeys(each for each in requests if each not in known):
            size = len(consonants(request.word))
            if request.analysis and 0 < size <= _LONGEST and _ABBREVIATION_MARK not in request.word:
                new.append((request, request.analysis))
            else:
                known[request] = request.word
        new.sort(key=lambda each: len(each[0].word))
        for start in range(0, len(new), _AT_ONCE):
            run = new[start : start + _AT_ONCE]
            known.update(zip((request for request, _ in run), self._point(run), strict=True))
        return [known[request] for request in requests]

    def _point(self, requests: Sequence[tuple[_Request, Analysis]]) -> list[str]:
        spelled = [_as_analysed(read_vowels(each.word), analysis) for each, analysis in requests]
        forms = [
            Form(own.letters, analysis, each.tradition, each.context)
            for (each, analysis), (own, _) in zip(requests, spelled, strict=True)
        ]
        free = self.weights.chain(forms, [_any(form) for form in forms])
        paths = free.best().tolist()
        allowed = [
            _kept(own, form, path)
            for (own, _), form, path in zip(spelled, forms, paths, strict=True)
        ]
        if any(allowed):
            sets = [kept or _any(form) for kept, form in zip(allowed, forms, strict=True)]
            paths = restricted(free, sets).best().tolist()
        pointed = []
        for (each, analysis), (own, places), path in zip(requests, spelled, paths, strict=True):
            vowels = [_VOWELS[number] for number in path[: len(own.letters)]]
            vowels = as_written(vowels, own, analysis, each.tradition)
            vowels = [NONE if place is None else vowels[place] for place in places]
            pointed.append(write_vowels(each.word, vowels, each.tradition, has_seyame(analysis)))
        return pointed


def has_seyame(analysis: Analysis) -> bool:
    """Plural nouns do. Masculine adjectives and participles do unless they are predicates."""
    if analysis["number"] != "plural":
        return False
    category = analysis["category"]
    if category in ("verb", "adjective"):
        is_feminine = analysis["gender"] == "feminine" and analysis["aspect"] != "imperative"
        is_third = analysis["aspect"] != "perfect" or analysis["person"] == "third"
        return (is_feminine and is_third) or analysis["state"] in ("emphatic", "construct")
    return category == "noun"


def _any(form: Form) -> tuple[int, ...]:
    return (ANY[form.tradition],) * len(form.letters)


def _kept(own: Pointing, form: Form, path: Sequence[int]) -> tuple[int, ...] | None:
    """What the word's own vowels allow, if they differ from the analysis's.

    Such a word gains no vowel if it can be read without: the result would be neither's reading.
    """
    if not any(own.vowels):
        return None
    allowed = allowed_vowels(own, form.analysis, form.tradition, complete=False)
    if all(each >> vowel & 1 for each, vowel in zip(allowed, path, strict=False)):
        return None
    return allowed_vowels(own, form.analysis, form.tradition, own.looks_complete)


def _as_analysed(own: Pointing, analysis: Analysis) -> tuple[Pointing, Sequence[int | None]]:
    """The word as the analysis spells it, and where each written letter is in that spelling.

    The two differ where letters are lost or surplus.
    """
    letters = analysis["prefix"] + analysis["stem"] + analysis["suffix"]
    if letters != own.letters:
        letters = consonants(letters)
    if letters == own.letters or not consonants(analysis["stem"]) or len(letters) > _LONGEST:
        return own, range(len(own.letters))
    places: list[int | None] = [None] * len(own.letters)
    vowels = [NONE] * len(letters)
    for here, there, size in SequenceMatcher(None, own.letters, letters).get_matching_blocks():
        places[here : here + size] = range(there, there + size)
        vowels[there : there + size] = own.vowels[here : here + size]
    return Pointing(letters, tuple(vowels), own.tradition), places

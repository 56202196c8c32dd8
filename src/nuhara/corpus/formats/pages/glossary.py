"""Collecting the headwords of some texts, each with its forms and their references."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain, repeat
from typing import NamedTuple, TypeAlias

import regex

from nuhara.corpus.document import CACHED_ANALYSES, Flag, Word
from nuhara.corpus.formats.export_options import ExportOptions, Gloss
from nuhara.corpus.formats.pages.edition import UNREVIEWED
from nuhara.corpus.formats.pages.rich_text import shown
from nuhara.morph.analysis import Analysis
from nuhara.morph.editorial_signs import has_signs
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import SEYAME, consonants, keep_marks

Places: TypeAlias = "array[int]"
"""Twice the number of each reference, plus one where the word is unreviewed: four bytes a word."""

_OTHER_MARKS = regex.compile(rf"[\p{{M}}--{SEYAME}]", regex.V1)
_OF_THE_HEADWORD = ("noun_type", "pronoun_type", "demonstrative", "numeral_type")


class Form(NamedTuple):
    written: str
    parsing: str


@dataclass(slots=True, eq=False)
class Headword:
    letters: str
    category: str
    root: str
    listed: Gloss
    """What the dictionary says of it."""
    example: Analysis
    is_name: bool = True
    """Until one of its words is not."""
    forms: dict[Form, Places] = field(default_factory=dict)
    meanings: dict[tuple[str, str], None] = field(default_factory=dict)
    """What its words mean in these texts, each after its conjugation."""
    genders: set[str] = field(default_factory=set)

    @property
    def counts(self) -> tuple[int, int]:
        """Of all its words, and of the unreviewed."""
        everywhere = self.forms.values()
        return sum(map(len, everywhere)), sum(each & 1 for each in chain.from_iterable(everywhere))

    def senses(self, scheme: Scheme) -> list[tuple[str, str]]:
        """Each conjugation, in the scheme's order, with its meanings."""
        order = ["", *(scheme["conjugation"].values if "conjugation" in scheme else ())]
        found: dict[str, list[str]] = {name: [] for name in order}
        for conjugation, meaning in self.meanings:
            found.setdefault(conjugation, []).append(meaning)
        return [(name, shown("; ".join(texts))) for name, texts in found.items() if texts]


class Glossary:
    def __init__(self, options: ExportOptions, *, for_edition: bool) -> None:
        """An edition lists forms without their proclitics, and keeps names apart from nouns."""
        self._options, self._for_edition = options, for_edition
        self._headwords: dict[tuple[str, str, str, str, bool], Headword] = {}
        self._references: list[str] = []
        self._slot = lru_cache(maxsize=CACHED_ANALYSES)(self._find_slot)
        self._choices = [each.name for each in options.scheme.fields if each.kind == "choice"]
        self._parsing = cache(self._parse)

    def add(self, cited: Iterable[tuple[Word, str]], source: str = "") -> None:
        """Words with their references. `source` stands before each, to say whose text it is."""
        label_of, slot, references = self._options.label, self._slot, self._references
        former, place = None, 0
        for word, citation in cited:
            if Flag.FOREIGN in word.flags or not (label := label_of(word)):
                continue
            if citation != former:
                former, place = citation, 2 * len(references)
                references.append(source + citation)
            _, places = slot(word.form, label.analysis, label.entry, word.gloss)
            places.append(place + (not label.status.is_decided))

    def add_name(self, words: list[Word], citation: str) -> None:
        """Words that someone has marked as one name."""
        letters = " ".join(cited_form(word.form) for word in words)
        label = self._options.label(words[0])
        letters = _without_prefix(letters, label.analysis) if label else letters
        name = Headword(letters, "", "", Gloss(), Analysis())
        name = self._headwords.setdefault((letters, "", "", "", True), name)
        name.forms.setdefault(Form(letters, ""), array("I")).append(2 * len(self._references))
        self._references.append(citation)

    def headword_of(self, word: Word) -> Headword | None:
        label = None if Flag.FOREIGN in word.flags else self._options.label(word)
        return self._slot(word.form, label.analysis, label.entry, word.gloss)[0] if label else None

    def headwords(self) -> list[Headword]:
        """In the order of the alphabet."""
        keys = sorted(self._headwords, key=lambda key: (sort_key(key[0]), key))
        return [self._headwords[key] for key in keys]

    def references(self, places: Iterable[int]) -> list[str]:
        """Once each, in the order of the text."""
        known = self._references
        named = [known[at >> 1] + UNREVIEWED if at & 1 else known[at >> 1] for at in places]
        return list(dict.fromkeys(named))

    def _find_slot(
        self, form: str, analysis: Analysis, entry: str, meaning: str
    ) -> tuple[Headword | None, Places]:
        scheme, values = self._options.scheme, analysis.as_dict()
        letters = values.get("headword", "") if "headword" in scheme else form
        if not letters:
            return None, array("I")
        listed = self._options.gloss(analysis, entry, form)
        category, root = values.get(scheme.caption, ""), values.get("root", "")
        is_name = values.get("noun_type") == "proper"
        key = letters, category, root, listed.entry, is_name and self._for_edition
        if not (headword := self._headwords.get(key)):
            headword = self._headwords[key] = Headword(letters, category, root, listed, analysis)
        headword.is_name &= is_name
        if meaning:
            headword.meanings[values.get("conjugation", ""), meaning] = None
        if category == "noun" and "gender" in values:
            headword.genders.add(values["gender"])
        written = cited_form(form)
        written = _without_prefix(written, analysis) if self._for_edition else written
        parsed = Form(written, self._parsing(tuple(map(values.get, self._choices, repeat("")))))
        return headword, headword.forms.setdefault(parsed, array("I"))

    def _parse(self, tags: tuple[str, ...]) -> str:
        analysis = Analysis.of(dict(zip(self._choices, tags, strict=True)))
        return parsing(analysis, self._options.scheme)


def parsing(analysis: Analysis, scheme: Scheme) -> str:
    """The tags that tell one form of a headword from another."""
    lexical = {scheme.caption, *_OF_THE_HEADWORD, *["gender"] * (analysis["category"] == "noun")}
    inflected = Analysis(tuple(pair for pair in analysis.pairs if pair[0] not in lexical))
    return shown(scheme.describe_tags(inflected, short=True).replace(" · ", ", "))


def sort_key(letters: str) -> str:
    return consonants(letters) or letters.casefold()


@lru_cache(maxsize=1 << 16)
def cited_form(form: str) -> str:
    """With no mark but seyame. An editor's signs stay, so that no restored form looks attested."""
    return _OTHER_MARKS.sub("", form) if has_signs(form) else keep_marks(form, "seyame") or form


def _without_prefix(written: str, analysis: Analysis) -> str:
    rest = written.removeprefix(analysis["prefix"])
    return rest if rest[:1].isalpha() else written

"""The wording of a glossary's entries, and of the glosses at the foot of a reader's page."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import TypeAlias

from nuhara.corpus.document import Label, Word
from nuhara.corpus.formats.export_options import ExportOptions, pointed_headword
from nuhara.corpus.formats.pages.edition import UNREVIEWED, Entry
from nuhara.corpus.formats.pages.glossary import Form, Glossary, Headword, parsing, sort_key
from nuhara.corpus.formats.pages.rich_text import Paragraph, Style, printable, sentence, shown
from nuhara.corpus.page_options import GlossaryOrder
from nuhara.morph.tradition import Tradition

Parts: TypeAlias = list[tuple[str, Style]]
Numbers: TypeAlias = dict[Headword, str]

MOST_REFERENCES = 6
"""For one form in an edition's glossary."""
_TEXT_NUMBER = re.compile(r"\[\d+\] ")
_SPACE = (" ", Style.PLAIN)
_UNMARKED_CONJUGATIONS = ("", "peal")


class Wording:
    def __init__(
        self, options: ExportOptions, glossary: Glossary, vowels: Tradition | None
    ) -> None:
        """With no `vowels`, headwords are as the dictionary has them."""
        self._options, self._glossary, self._vowels = options, glossary, vowels
        self.vocalised = cache(self._vocalise)

    def short_entries(self, headwords: list[Headword]) -> Iterator[Entry]:
        """For an edition, whose text is at hand."""
        numbers = _homograph_numbers(headwords)
        for headword, heading in self.arranged(headwords):
            forms = [
                self._form(headword, form, is_short=True)
                for form in sorted(headword.forms, key=lambda each: _order(headword, each))
            ]
            yield Entry(sentence(self._head(headword, numbers)), forms, heading)

    def name_entries(self, names: list[Headword]) -> Iterator[Entry]:
        numbers = _homograph_numbers(names)
        for name in names:
            places = sorted(place for each in name.forms.values() for place in each)
            cited = _listed(_once_each(self._glossary.references(places)))
            head = sentence([*self._title(name, numbers), *self._senses(name)])
            yield Entry(head, [sentence([(cited, Style.MUTED)])], Paragraph())

    def full_entries(self, headwords: list[Headword]) -> Iterator[Entry]:
        """With counts, roots and every reference."""
        numbers = _homograph_numbers(headwords)
        for headword, heading in self.arranged(headwords):
            count, unreviewed = headword.counts
            tally = f"{count:,}×" + (f", {unreviewed:,} unreviewed" if unreviewed else "")
            head = [*self._head(headword, numbers, has_root=True), _SPACE, (tally, Style.MUTED)]
            forms = [self._form(headword, each, is_short=False) for each in sorted(headword.forms)]
            yield Entry(sentence(head), forms, heading)

    def footnote(self, word: Word, label: Label, headword: Headword) -> Paragraph:
        tags = [self._grammar(headword), parsing(label.analysis, self._options.scheme)]
        doubt = "" if label.status.is_decided else f"\u00a0{UNREVIEWED}"
        meaning = f" {shown(word.gloss)}" * bool(word.gloss)
        return sentence(
            [
                (self.vocalised(headword) or shown(headword.letters), Style.HEADWORD),
                (f"{meaning} ", Style.PLAIN),
                (" ".join(filter(None, tags)) + doubt, Style.GRAMMAR),
            ]
        )

    def meanings(self, headword: Headword) -> str:
        """As the dictionary reads them: "perish; aphel: destroy"."""
        return "; ".join(
            text if name in _UNMARKED_CONJUGATIONS else f"{name}: {text}"
            for name, text in headword.senses(self._options.scheme)
        )

    def arranged(self, headwords: list[Headword]) -> Iterator[tuple[Headword, Paragraph]]:
        by_root = self._options.pages.glossary == GlossaryOrder.ROOT

        def group(headword: Headword) -> str:
            return headword.root or headword.letters if by_root else sort_key(headword.letters)[:1]

        if by_root:
            headwords = sorted(headwords, key=lambda h: (sort_key(group(h)), h.category != "verb"))
        former = ""
        for headword in headwords:
            name, heading = group(headword), ""
            if name != former:
                former, heading = name, shown(f"√{name}" if by_root else name.upper())
            yield headword, sentence([(heading, Style.PLAIN)])

    def _title(self, headword: Headword, numbers: Numbers) -> Parts:
        title = self.vocalised(headword) or shown(headword.letters)
        return [(title, Style.HEADWORD), (numbers.get(headword, ""), Style.RAISED)]

    def _head(self, headword: Headword, numbers: Numbers, *, has_root: bool = False) -> Parts:
        root = f" √{shown(headword.root)}" if has_root and headword.root else ""
        grammar = [_SPACE, (self._grammar(headword), Style.GRAMMAR), (root, Style.PLAIN)]
        return [*self._title(headword, numbers), *grammar, *self._senses(headword)]

    def _grammar(self, headword: Headword) -> str:
        scheme = self._options.scheme
        if headword.is_name:
            return "name"
        listed = headword.listed.gender if headword.category == "noun" else ""
        genders = [listed] if listed else sorted(headword.genders, reverse=True)
        gender = "/".join(scheme.abbreviate("gender", each) for each in genders)
        return shown(f"{scheme.abbreviate(scheme.caption, headword.category)} {gender}")

    def _senses(self, headword: Headword) -> Parts:
        senses = headword.senses(self._options.scheme)
        parts: Parts = []
        for text, alike in groupby(senses, itemgetter(1)):
            names = ", ".join(name for name, _ in alike if name)
            parts.append(("; " if parts else " ", Style.PLAIN))
            if names and (len(senses) > 1 or names not in _UNMARKED_CONJUGATIONS):
                parts.append((f"{shown(names)} ", Style.GRAMMAR))
            parts.append((text, Style.PLAIN))
        return parts

    def _form(self, headword: Headword, form: Form, *, is_short: bool) -> Paragraph:
        places = headword.forms[form]
        cited = self._glossary.references(places)
        cited = _once_each(cited) if is_short else cited
        if is_short and len(cited) > MOST_REFERENCES:
            cited = [*cited[: MOST_REFERENCES - 1], f"… ({len(places):,}×)"]
        written = "" if is_short and form.written == headword.letters else shown(form.written)
        # Else a bare number would read as one more tag, such as a person.
        colon = ":" * cited[0].rstrip(UNREVIEWED).isdecimal()
        return sentence(
            [
                (written and f"{written} ", Style.PLAIN),
                (form.parsing and f"{form.parsing}{colon} ", Style.GRAMMAR),
                (_listed(cited) if is_short else printable("; ".join(cited)), Style.MUTED),
            ]
        )

    def _vocalise(self, headword: Headword) -> str:
        listed = headword.listed.vocalised
        if self._vowels is None or not headword.category:
            return shown(listed)
        return shown(pointed_headword(headword.example, self._vowels, listed))


def _once_each(references: list[str]) -> list[str]:
    """A place that has a reviewed word need not be cited again for an unreviewed one."""
    sure = set(references)
    return [each for each in references if not (each.endswith(UNREVIEWED) and each[:-1] in sure)]


def _listed(references: list[str]) -> str:
    """A text's number stands only before the first of its references."""
    parts, former = [], ""
    for each in references:
        number = found[0] if (found := _TEXT_NUMBER.match(each)) else ""
        parts.append(each.removeprefix(former).replace(" ", "\u00a0"))
        former = number
    return printable("; ".join(parts))


def _homograph_numbers(headwords: list[Headword]) -> Numbers:
    groups = (list(group) for _, group in groupby(headwords, attrgetter("letters")))
    return {
        each: str(number)
        for homographs in groups
        if len(homographs) > 1
        for number, each in enumerate(homographs, 1)
    }


def _order(headword: Headword, form: Form) -> tuple[bool, str, str]:
    """The headword's own spelling comes first, since it is not printed again."""
    return form.written != headword.letters, form.parsing, form.written

"""A glossary of the headwords in some texts, each with an index of its forms."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from itertools import chain, groupby, islice
from operator import itemgetter

import regex

from nuhara.corpus.document import Document, Flag
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.labels import best_label
from nuhara.corpus.formats.pages.interlinear import UNREVIEWED, details, shown
from nuhara.errors import NuharaError
from nuhara.morph.editorial_signs import has_signs
from nuhara.morph.script import SEYAME, consonants, keep_marks

_OTHER_MARKS = regex.compile(rf"[\p{{M}}--{SEYAME}]", regex.V1)
_LEGEND = (
    f"A reference marked {UNREVIEWED} comes from the analyzer's suggestion or an unfinished draft. "
    "The others come from people's work."
)


@dataclass
class GlossaryItem:
    headword: str
    key: str
    """As a word table's `entry` has it."""
    vocalised: str
    category: str
    root: str
    _: KW_ONLY
    homograph: str = ""
    """Its number among those with its headword, if there are several."""
    count: int = 0
    unreviewed: int = 0
    forms: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    """Each form's references, once each and in the order of the text."""
    meanings: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    """What its words mean in these texts, by conjugation."""

    @property
    def gloss(self) -> str:
        names = sorted(self.meanings, key=bool)
        parts = (f"{name}: " * bool(name) + "; ".join(self.meanings[name]) for name in names)
        return shown("; ".join(parts))

    @property
    def title(self) -> str:
        return self.vocalised or self.headword

    @property
    def tally(self) -> str:
        return f"{self.count:,}×" + (f", {self.unreviewed:,} unreviewed" if self.unreviewed else "")

    def index(self) -> list[tuple[str, str]]:
        return [(shown(form), "; ".join(self.forms[form])) for form in sorted(self.forms)]


@dataclass
class Glossary:
    title: str
    legend: str
    sources: list[str]
    """The text's details, or for several texts, what the number before each reference means."""
    entries: list[GlossaryItem]


def compile_glossary(documents: Iterable[Document], options: ExportOptions) -> Glossary:
    documents = iter(documents)
    first = list(islice(documents, 2))
    entries: dict[tuple[str, str, str, str], GlossaryItem] = {}
    titles, described = [], []
    for number, document in enumerate(chain(first, documents), 1):
        titles.append(shown(document.title))
        described.append(details(document))
        source = f"[{number}] " if len(first) > 1 else ""
        for sentence in document.sentences:
            for word in sentence.words:
                if Flag.FOREIGN in word.flags or not (label := best_label(word)):
                    continue
                values = label.analysis
                headword = values["headword"] if "headword" in options.scheme else word.form
                if not headword:
                    continue
                gloss = options.gloss(values, label.entry, word.form)
                category, root = values[options.scheme.caption], values["root"]
                key = headword, category, root, gloss.entry
                if key not in entries:
                    pointed = options.pointed_headword(values, gloss.vocalised)
                    cells = headword, gloss.entry, pointed, category, root
                    entries[key] = GlossaryItem(*map(shown, cells))
                entry, is_unreviewed = entries[key], not label.status.is_decided
                entry.count += 1
                if word.gloss:
                    conjugation = values["conjugation"]
                    entry.meanings["" if conjugation == "peal" else conjugation][word.gloss] = None
                entry.unreviewed += is_unreviewed
                ref = source + shown(word.ref or sentence.label) + UNREVIEWED * is_unreviewed
                entry.forms[_cited_form(word.form)][ref] = None
    if not entries:
        raise NuharaError(
            "No word has a headword yet, so there is no glossary. Analyse some first."
        )
    ordered = sorted(entries, key=lambda key: (consonants(key[0]) or key[0].casefold(), key))
    for _, group in groupby(ordered, itemgetter(0)):
        if len(homographs := list(group)) > 1:
            for number, key in enumerate(homographs, 1):
                entries[key].homograph = str(number)
    several = len(titles) > 1
    sources = [
        ". ".join([f"[{number}] {title}", *lines])
        for number, (title, lines) in enumerate(zip(titles, described, strict=True), 1)
    ]
    return Glossary(
        "Glossary and index" + ("" if several else f" to {titles[0]}"),
        f"{_LEGEND} {options.credit}".strip(),
        sources if several else described[0],
        [entries[key] for key in ordered],
    )


def _cited_form(form: str) -> str:
    """With no mark but seyame. An editor's signs stay, so that no restored form looks attested."""
    return _OTHER_MARKS.sub("", form) if has_signs(form) else keep_marks(form, "seyame") or form

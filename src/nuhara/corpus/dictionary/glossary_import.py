"""A scholar's own glossary, read from a table into the project's dictionary."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.entry import CATEGORY, CONJUGATION, HEADWORD, ROOT, Entry, EntryId
from nuhara.corpus.dictionary.entry_edits import plain, put_entry
from nuhara.corpus.dictionary.glosses import gloss_of
from nuhara.corpus.dictionary.roots import root_spellings
from nuhara.corpus.dictionary.senses import (
    CONJUGATIONS,
    PEAL,
    Sense,
    read_senses,
    shared_words,
    write_senses,
)
from nuhara.corpus.document import GLOSS
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats.labels import BadValue, read_tag
from nuhara.corpus.formats.spreadsheet.reader import Sheet, open_sheet, visible
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.records import one_line
from nuhara.errors import NuharaError
from nuhara.messages import counted
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import has_syriac

_HEADINGS = {
    HEADWORD: (HEADWORD, "lemma", "lexeme", "word", "syriac"),
    GLOSS: (GLOSS, "glosses", "meaning", "meanings", "definition", "translation", "english"),
    "vocalised": ("vocalised", "vocalized"),
    ROOT: (ROOT,),
    CATEGORY: (CATEGORY,),
    CONJUGATION: (CONJUGATION,),
    "note": ("note", "notes"),
    "entry": ("entry",),
}
"""For each column, the headings that it may have."""
# Western and Eastern signs for a, ā and e, and for i and u, which one Eastern dot serves.
_VOWELS = {
    sign: vowel
    for vowel, signs in {
        "a": "\u0730\u0731\u0732",
        "ā": "\u0733\u0734\u0735",
        "e": "\u0736\u0737\u0738\u0739",
        "i": "\u073a\u073b\u073c\u073d\u073e\u073f",
    }.items()
    for sign in signs
}


class _Row(NamedTuple):
    number: int
    entry: Entry
    """Its key is empty unless the row names one."""


@dataclass
class GlossaryResult:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    notices: list[str] = field(default_factory=list)

    def summary(self) -> str:
        counts = f"{self.added:,} added, {self.changed:,} changed, {self.unchanged:,} as they were"
        return " ".join([f"Entries: {counts}.", *self.notices])


def import_glossary(editor: Editor, path: Path) -> GlossaryResult:
    """One undo step. The glossary's meanings come before those that the project has written."""
    scheme, result = editor.store.scheme, GlossaryResult()
    if HEADWORD not in scheme:
        raise NuharaError(
            f"This task has no field “{HEADWORD}”, so it has no dictionary. Import the glossary "
            "into a project for Syriac morphology."
        )
    known = [heading for each in _HEADINGS.values() for heading in each]
    with open_sheet(path, (), known) as sheet:
        rows = list(_rows(sheet, scheme, result.notices))
    if not rows:
        raise NuharaError(f"{path.name} has no meanings. Fill in its column {GLOSS}.")
    with editor.gesture("Import glossary") as gesture:
        dictionary = Dictionary.load(gesture.db)
        for target, given in _by_entry(dictionary, rows, result.notices):
            before = len(gesture.changes)
            if (entry := _updated(dictionary, target, given)) != target:
                put_entry(gesture, dictionary, entry)
            if len(gesture.changes) == before:
                result.unchanged += 1
            elif target.glosses:
                result.changed += 1
            else:
                result.added += 1
    return result


def _rows(sheet: Sheet, scheme: Scheme, notices: list[str]) -> Iterator[_Row]:
    columns = {
        name: next((each for each in headings if each in sheet.columns), "")
        for name, headings in _HEADINGS.items()
    }
    for name in (HEADWORD, GLOSS):
        if not columns[name]:
            raise NuharaError(
                f"{sheet.name} has no column {name!r}. Give it a first row with the headings "
                f"{HEADWORD} and {GLOSS}."
            )
    bare = []
    for number, record in sheet.records():
        cells = {name: visible(record[at]) if at else "" for name, at in columns.items()}
        if not read_senses(cells[GLOSS]):
            bare += [number] * bool(cells[HEADWORD])
            continue
        try:
            yield _Row(number, _entry(cells, scheme))
        except BadValue as fault:
            raise fault.at(f"{sheet.name}, row {number}") from None
    if bare:
        notices.append(f"Left out: {counted(len(bare), 'row')} with no gloss, from row {bare[0]}.")


def _entry(cells: Mapping[str, str], scheme: Scheme) -> Entry:
    written = cells[HEADWORD]
    if not written:
        raise BadValue("the headword is empty", "Fill it in, or delete the row")
    if has_syriac_words(scheme) and not has_syriac(written):
        raise BadValue(f"the headword {written!r} is not Syriac", "Write it in Syriac letters")
    # Analyses join the parts of a compound with a hyphen.
    headword = "-".join(filter(has_syriac, map(plain, written.split()))) or plain(written)
    tags = {
        name: read_tag(scheme[name], cells[name]) if name in scheme and cells[name] else ""
        for name in (CATEGORY, CONJUGATION)
    }
    conjugation = tags[CONJUGATION] if tags[CONJUGATION] in CONJUGATIONS else ""
    senses = read_senses(one_line(cells[GLOSS].replace("\n", ";")))
    return Entry(
        headword,
        cells["entry"],
        cells["vocalised"] or (written if _vowels(written) else ""),
        plain(cells[ROOT]),
        tags[CATEGORY] or ("verb" if conjugation else ""),
        write_senses(Sense(each.text, each.conjugation or conjugation) for each in senses),
        one_line(cells["note"]),
    )


def _by_entry(
    dictionary: Dictionary, rows: list[_Row], notices: list[str]
) -> Iterator[tuple[Entry, list[Entry]]]:
    """Each entry that rows speak of, as it is now, and what they say."""
    targets: dict[EntryId, Entry] = {}
    said: defaultdict[EntryId, list[Entry]] = defaultdict(list)
    new: defaultdict[str, list[Entry]] = defaultdict(list)
    unsure = []
    for number, given in rows:
        if given.category == "verb" and not dictionary.homographs(given.headword):
            given = replace(given, headword=_cited(dictionary, given.headword))
        homographs = [*dictionary.homographs(given.headword), *new[given.headword]]
        found = _candidates(homographs, given)
        if not found:
            found = [_new_entry(given, homographs)]
            new[given.headword] += found
        unsure += [number] * (len(found) > 1)
        targets[found[0].id] = found[0]
        said[found[0].id].append(given)
    if unsure:
        notices.append(
            f"{counted(len(unsure), 'row')} fitted several homographs and went to the commonest, "
            f"from row {unsure[0]}. To choose another, give the vowels or the category."
        )
    return ((target, said[key]) for key, target in targets.items())


def _cited(dictionary: Dictionary, verb: str) -> str:
    """A weak verb that is given by three radicals, as analyses spell it."""
    short = root_spellings(verb)[-1]
    known = dictionary.entry_for(Analysis.of({HEADWORD: short, CATEGORY: "verb"}))
    return short if known and known.glosses else verb


def _candidates(homographs: list[Entry], given: Entry) -> list[Entry]:
    if named := [each for each in homographs if each.key == given.key]:
        return named
    found = [
        each for each in homographs if not given.category or each.category in ("", given.category)
    ]
    if vowels := _vowels(given.vocalised):
        same = [each for each in found if _vowels(each.vocalised) == vowels]
        # The traditions differ in many vowels, but homographs mostly differ in their first.
        found = same or [each for each in found if _vowels(each.vocalised)[:1] in ("", vowels[0])]
    found = [each for each in found if each.root in root_spellings(given.root)] or found
    most = max((shared_words(given.glosses, each.glosses) for each in found), default=0)
    return [each for each in found if shared_words(given.glosses, each.glosses) == most]


def _new_entry(given: Entry, homographs: list[Entry]) -> Entry:
    """Its key comes from what it is, so that colleagues who import the glossary agree."""
    key = Entry.implied_by(given.analysis).key
    if any(each.key == key for each in homographs) or given.vocalised:
        key += f"#{_vowels(given.vocalised)}"
    return replace(given, key=key, glosses="", note="")


def _updated(dictionary: Dictionary, target: Entry, given: list[Entry]) -> Entry:
    senses = [sense for each in given for sense in read_senses(each.glosses)]
    # A glossary that Nuhara wrote repeats the dictionary.
    senses = [each for each in senses if not _is_printed(dictionary, target, each)]
    spoken_of = {each.conjugation or PEAL for each in senses}
    kept = [
        each
        for each in read_senses(target.glosses)
        if not target.source or (each.conjugation or PEAL) not in spoken_of
    ]
    notes = [each.note for each in given if each.note not in target.note]
    return replace(
        target,
        vocalised=target.vocalised or given[0].vocalised,
        glosses=write_senses([*senses, *kept]) if senses else target.glosses,
        note=" ".join(dict.fromkeys(filter(None, [target.note, *notes]))),
    )


def _is_printed(dictionary: Dictionary, entry: Entry, sense: Sense) -> bool:
    analysis = entry.analysis.replace({CONJUGATION: sense.conjugation})
    untagged = Analysis.of({HEADWORD: entry.headword, ROOT: entry.root, CATEGORY: entry.category})
    printed = gloss_of(dictionary, analysis, entry.key), gloss_of(dictionary, untagged, "")
    return any(sense.text == each.meaning for each in printed)


def _vowels(pointed: str) -> str:
    return "".join(_VOWELS.get(sign, "") for sign in pointed)

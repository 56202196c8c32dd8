"""Reading Text-Fabric datasets: the ETCBC's `syrnt`, our own exports, and others as bare text."""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path

from nuhara.corpus.document import Document, Metadata, Sentence, Word
from nuhara.corpus.formats.errors import check_version, nothing_found
from nuhara.corpus.formats.escapes import unescape
from nuhara.corpus.formats.labels import (
    ABOUT,
    APPARATUS,
    METADATA,
    BadValue,
    LabelReader,
    read_flags,
    read_notes,
)
from nuhara.corpus.formats.text_fabric.files import Dataset
from nuhara.corpus.formats.tokeniser import has_syriac_words, tokenise, tokeniser_for
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import consonants

VERSION_KEY = "nuharaFormat"
_SYRNT_FEATURES = {
    "prefix": "prefix",
    "stem": "stem",
    "suffix": "suffix",
    "headword": "lexeme",
    "root": "root",
    "category": "sp",
    "conjugation": "vs",
    "aspect": "vt",
    "state": "st",
    "number": "nu",
    "person": "ps",
    "gender": "gn",
    "pronoun_type": "prtyp",
    "demonstrative": "demcat",
    "noun_type": "ntyp",
    "numeral_type": "nmtyp",
    "participle_type": "ptctyp",
    "suffix_kind": "sfcontract",
    "suffix_person": "sfps",
    "suffix_gender": "sfgn",
    "suffix_number": "sfnu",
}
_SYRNT_VALUES = {
    "NA": "",
    "s": "singular",
    "p": "plural",
    "1": "first",
    "2": "second",
    "3": "third",
    "m": "masculine",
    "f": "feminine",
    "c": "common",
    "ethpalpal2": "ethpalpal",
}


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    dataset = Dataset(path.parent)
    configuration = dataset.metadata("otext")
    try:
        if VERSION_KEY in configuration:
            check_version(configuration[VERSION_KEY], str(dataset.folder))
            texts = list(_exported(dataset, scheme))
        else:
            texts = list(_books(dataset, scheme, configuration))
    except KeyError as error:
        raise NuharaError(
            f"{dataset.folder}: its files do not agree, because one has nothing for node {error}. "
            "Get a fresh copy of the whole folder."
        ) from error
    if not texts:
        raise nothing_found(str(dataset.folder), tokeniser_for(scheme).language)
    return iter(texts)


def _exported(dataset: Dataset, scheme: Scheme) -> Iterator[Document]:
    slots = dataset.nodes("word")
    forms = dataset.feature("word")
    labels = LabelReader(scheme)
    values, about = _columns(dataset, scheme.columns, slots), _columns(dataset, ABOUT, slots)
    context = _columns(dataset, ("after", "ref", "note", "flags"), slots)
    words = {}
    rows = zip(slots, values, about, context, strict=True)
    for slot, cells, details, (after, ref, note, flags) in rows:
        try:
            label = labels.read(forms[slot], cells, *details)
            remarks = read_notes(note), read_flags(flags)
        except BadValue as fault:
            raise fault.at(f"{dataset.folder}, word {slot}") from None
        words[slot] = Word(forms[slot], after, ref, "", label, *remarks)
    if dataset.has("gloss") and "gloss" not in scheme:
        for slot, gloss in dataset.feature("gloss").items():
            words[slot].gloss = gloss
    if dataset.has("translation") and "translation" not in scheme:
        for slot, translation in dataset.feature("translation").items():
            words[slot].translation = translation
    for slot, said in dataset.feature(APPARATUS).items() if dataset.has(APPARATUS) else ():
        words[slot].apparatus = read_notes(said)
    given = [dataset.feature(name) if dataset.has(name) else {} for name in METADATA]
    titles, names, before = map(dataset.feature, ("title", "sentence", "before"))
    covered = dataset.slots()
    for text, members in _nested(dataset, covered, "text", "sentence"):
        sentences = [
            Sentence(names[each], [words[slot] for slot in covered[each]]) for each in members
        ]
        document = Document(titles[text], sentences, unescape(before.get(text, "")), "text-fabric")
        document.metadata = Metadata(*(each.get(text, "") for each in given))
        yield document


def _books(dataset: Dataset, scheme: Scheme, configuration: dict[str, str]) -> Iterator[Document]:
    analysed = has_syriac_words(scheme) and all(
        map(dataset.has, ["word", *_SYRNT_FEATURES.values()])
    )
    if configuration.get("sectionTypes") != "book,chapter,verse":
        raise NuharaError(
            f"{dataset.folder} is not divided into books, chapters and verses, so it cannot be "
            "read. Export its text from Text-Fabric as plain text, and import that."
        )
    covered = dataset.slots()
    books, chapters, verses = map(dataset.feature, ("book", "chapter", "verse"))
    titles = dataset.feature("book@en") if dataset.has("book@en") else books
    chapter_of = {
        verse: chapters[chapter]
        for chapter, members in _nested(dataset, covered, "chapter", "verse")
        for verse in members
    }
    words = _syrnt_words(dataset, scheme, configuration.get("source", "")) if analysed else {}
    spelling = {} if analysed else _spellings(dataset, configuration)
    for book, members in _nested(dataset, covered, "book", "verse"):
        text = Document(titles[book].replace("_", " "), [], source_format="text-fabric")
        if not analysed:
            text.notices.append("The dataset has another scheme, so only its text was read.")
        for verse in members:
            ref = f"{books[book]} {chapter_of[verse]}:{verses[verse]}"
            if analysed:
                found = [words[slot] for slot in covered[verse]]
            else:
                found = tokenise("".join(spelling[slot] for slot in covered[verse]), scheme)[1]
            for word in found:
                word.ref = ref
            if found:
                text.sentences.append(Sentence(ref, found))
        if text.sentences:
            yield text


def _spellings(dataset: Dataset, configuration: dict[str, str]) -> dict[int, str]:
    """Each slot as the dataset's own template prints it."""
    parts = re.split(r"\{(\w+)[^}]*\}", configuration.get("fmt:text-orig-full", ""))
    # Some datasets print a transliteration, and keep the script beside it.
    names = [f"{name}_utf8" if dataset.has(f"{name}_utf8") else name for name in parts[1::2]]
    slots = dataset.nodes(dataset.feature("otype")[1])
    template = "{}".join(part.replace("{", "{{").replace("}", "}}") for part in parts[::2])
    rows = _columns(dataset, names, slots)
    return {slot: template.format(*row) for slot, row in zip(slots, rows, strict=False)}


def _syrnt_words(dataset: Dataset, scheme: Scheme, source: str) -> dict[int, Word]:
    """The analyses are the work of the dataset's `source`, and not of whoever imports it."""
    slots = dataset.nodes("word")
    reader = LabelReader(scheme, list(_SYRNT_FEATURES))
    known = {}
    words = {}
    rows = _columns(dataset, ["word", *_SYRNT_FEATURES.values()], slots)
    for slot, row in zip(slots, rows, strict=True):
        if row not in known:
            values = _syrnt_values(row[0], row[1:]) | {"annotator": source}
            try:
                known[row] = reader.from_mapping(row[0], values)
            except BadValue as fault:
                raise fault.at(f"{dataset.folder}, word {slot}") from None
        words[slot] = Word(row[0], labels=known[row])
    return words


def _syrnt_values(form: str, cells: tuple[str, ...]) -> dict[str, str]:
    named = zip(_SYRNT_FEATURES, cells, strict=True)
    values = {name: _SYRNT_VALUES.get(cell, cell) for name, cell in named}
    letters = consonants(form)
    values["stem"] = letters[len(values["prefix"]) : len(letters) - len(values["suffix"])]
    # SEDRA leaves a suffix's unmarked number and gender out.
    if values["suffix_kind"] and values["suffix_person"]:
        values["suffix_number"] = values["suffix_number"] or "singular"
        values["suffix_gender"] = values["suffix_gender"] or "common"
    return values


def _columns(dataset: Dataset, names: Iterable[str], slots: list[int]) -> Iterator[tuple[str, ...]]:
    features = (dataset.feature(name) if dataset.has(name) else {} for name in names)
    return zip(*[list(map(each.get, slots, repeat(""))) for each in features], strict=True)


def _nested(
    dataset: Dataset, covered: dict[int, list[int]], outer: str, inner: str
) -> Iterator[tuple[int, list[int]]]:
    """Each node of one kind, with the nodes of another that begin inside it."""
    by_start = {covered[node][0]: node for node in dataset.nodes(inner)}
    for node in dataset.nodes(outer):
        yield node, [by_start[slot] for slot in covered[node] if slot in by_start]

"""Reading Text-Fabric datasets: our own exports, the ETCBC's two corpora, and others."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate, groupby, pairwise, repeat
from operator import attrgetter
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
from nuhara.corpus.formats.limits import check_words
from nuhara.corpus.formats.not_syriac import likely_cause
from nuhara.corpus.formats.text_fabric.etcbc.words import Slot, written_words
from nuhara.corpus.formats.text_fabric.files import Dataset
from nuhara.corpus.formats.text_fabric.sections import sections, spellings
from nuhara.corpus.formats.tokeniser import has_syriac_words, tokenise, tokeniser_for
from nuhara.corpus.formats.verses import Tagged, tag_words
from nuhara.corpus.import_counts import Kind, was_read
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import consonants, has_syriac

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
_DRAFTS = was_read("analysis as a draft", "analyses as drafts")
_LEMMA_FEATURES = ("lemma_utf8", "lex_utf8", "lemma", "lexeme", "lex")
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
    configuration = dataset.metadata("otext") if dataset.has("otext") else {}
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
        cause = likely_cause("".join(spellings(dataset, configuration)[0].values()))
        raise nothing_found(str(dataset.folder), tokeniser_for(scheme).language, cause)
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
    counts: Counter[Kind] = Counter()
    words_in, unread = _word_reader(dataset, scheme, configuration, counts)
    unread -= {"otype", "oslots", "otext", *configuration.get("sectionFeatures", "").split(",")}
    listed = ", ".join(sorted(name for name in unread if "@" not in name))
    for _, parts in groupby(sections(dataset, configuration), attrgetter("book")):
        text = Document("", [], source_format="text-fabric")
        for part in parts:
            text.title = part.title or configuration.get("name") or dataset.folder.name
            before, words = words_in(part.slots)
            if text.sentences:
                text.sentences[-1].words[-1].after += before
            else:
                text.before += before
            check_words([word.form for word in words], str(dataset.folder))
            for word in words:
                word.ref = part.ref
            if words:
                text.sentences.append(Sentence(part.ref or str(len(text.sentences) + 1), words))
        if text.sentences:
            text.notices += [f"These features were not read: {listed}."] * bool(listed)
            text.counts.update(counts)
            counts.clear()
            yield text


def _word_reader(
    dataset: Dataset, scheme: Scheme, configuration: dict[str, str], counts: Counter[Kind]
) -> tuple[Callable[[list[int]], tuple[str, list[Word]]], set[str]]:
    """What tokenises some slots and gives their words analyses, and the features left unread."""
    is_syriac = has_syriac_words(scheme)
    if is_syriac and all(map(dataset.has, ["word", *_SYRNT_FEATURES.values()])):
        analysed = _syrnt_words(dataset, scheme, configuration.get("source", ""))
        return lambda slots: ("", [analysed[slot] for slot in slots]), set()
    printed, used = spellings(dataset, configuration)
    is_etcbc = is_syriac and all(map(dataset.has, [*Slot._fields, "trailer"]))
    add_drafts = _etcbc_drafts(dataset, counts) if is_etcbc else None
    lemma = next((name for name in _LEMMA_FEATURES if dataset.has(name) and not is_etcbc), "")
    lemmas, glosses = (dataset.feature(n) if dataset.has(n) else {} for n in (lemma, "gloss"))
    labels = LabelReader(scheme)

    def words_in(slots: list[int]) -> tuple[str, list[Word]]:
        text = "".join([printed[slot] for slot in slots])
        before, words = tokenise(text, scheme)
        if add_drafts:
            add_drafts(slots, words)
        if lemmas or glosses:
            edges = pairwise(accumulate((len(printed[slot]) for slot in slots), initial=0))
            tags = [
                Tagged(start, end, lemmas.get(slot, ""), glosses.get(slot, ""))
                for slot, (start, end) in zip(slots, edges, strict=True)
            ]
            tag_words(text, words, tags, labels, counts)
        return before, words

    return words_in, {*dataset.names()} - {*used, lemma, "gloss", *Slot._fields * is_etcbc}


def _etcbc_drafts(
    dataset: Dataset, counts: Counter[Kind]
) -> Callable[[list[int], list[Word]], None]:
    from nuhara.corpus.formats.text_fabric.etcbc.drafts import Drafts

    drafts, nodes = Drafts(), dataset.slot_nodes()
    made = cache(Slot._make)
    tagged = dict(zip(nodes, map(made, _columns(dataset, Slot._fields, nodes)), strict=True))
    trailers = dataset.feature("trailer")

    def add(slots: list[int], words: list[Word]) -> None:
        theirs = written_words([tagged[n] for n in slots], [trailers.get(n, "") for n in slots])
        for word, their in zip(words, (w for w in theirs if has_syriac(w.form)), strict=False):
            if word.form == their.form:
                word.labels = drafts.of(their)
                counts[_DRAFTS] += len(word.labels)

    return add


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

"""Reading CoNLL-U: our own exports exactly, and other programs' tags as drafts."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nuhara.corpus.document import Document, Metadata, Sentence, Word
from nuhara.corpus.formats.chunks import PIECE_WORDS, whole_texts
from nuhara.corpus.formats.conllu.ud_tags import SyntacticWord, stem_of, values_of
from nuhara.corpus.formats.errors import check_version, nothing_found
from nuhara.corpus.formats.escapes import unescape, unescape_pairs
from nuhara.corpus.formats.labels import METADATA, BadValue, LabelReader, read_flags, read_notes
from nuhara.corpus.formats.limits import bounded_lines, check_words
from nuhara.corpus.formats.not_syriac import likely_cause
from nuhara.corpus.formats.text_files import open_text
from nuhara.corpus.formats.tokeniser import has_syriac_words, tokeniser_for
from nuhara.corpus.import_counts import GLOSSES, LEMMAS, OTHER_LEMMAS, TRANSLATIONS, Kind, left_out
from nuhara.errors import NuharaError
from nuhara.morph.scheme import Scheme
from nuhara.morph.script import has_syriac

VERSION_KEY = "nuhara_format"
BETWEEN = "Between=Yes"
"""Marks a token that is no word. The word before it has it too, in `After`."""
_COLUMNS = 10
_TRANSLATION_KEY = re.compile(
    r"(?:translation|trans|text)(?:_|\[)[a-z]{2,3}\]?|translation|english"
)
_NOT_TRANSLATIONS = ("text_syc", "text_syr", "text[syc]", "text[syr]")
_COMMENTS_READ = re.compile(r"sent_id|text|title|label|before|new(?:doc|par)(?: id)?|global\..*")
_NO_RELATION = ("_", "dep", "root", "punct")
_TREES = left_out("dependency tree")
_COMMENTS = left_out("comment line")
_OTHER_VALUES = left_out("value in the column MISC", "values in the column MISC")
_OWN_TAGS = left_out("tag in the column XPOS", "tags in the column XPOS")


@dataclass(slots=True)
class _Token:
    line: int
    form: str
    misc: str
    parts: list[SyntacticWord] = field(default_factory=list)
    miscs: list[str] = field(default_factory=list)
    """One for each of the parts."""
    has_relation: bool = False


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    return whole_texts(stream(path, scheme))


def stream(path: Path, scheme: Scheme) -> Iterator[Document]:
    labels = LabelReader(scheme)
    piece = Document(path.stem, [], source_format="conllu")
    ours, size, last = False, 0, None
    for number, (comments, tokens) in enumerate(_blocks(path), 1):
        is_new = "newdoc" in comments or "newdoc id" in comments
        if size and (is_new or size >= PIECE_WORDS):
            yield piece
            piece, size = Document(piece.title, [], "", "conllu", continued=not is_new), 0
        if is_new or number == 1:
            piece.title = unescape(comments.get("title") or comments.get("newdoc id") or path.stem)
            piece.before = unescape(comments.get("before", ""))
            piece.metadata = Metadata(*(unescape(comments.get(name, "")) for name in METADATA))
        if VERSION_KEY in comments:
            check_version(comments[VERSION_KEY], path.name)
            ours = True
        words = []
        for token in tokens:
            try:
                word = (
                    _our_word(token, labels)
                    if ours
                    else _other_word(token, labels, scheme, piece.counts)
                )
            except BadValue as fault:
                raise fault.at(f"{path.name}, line {token.line}") from None
            if word:
                words.append(last := word)
            elif not ours and last and (size or words):
                last.after += token.form + _space_after(token)
            elif not ours:
                piece.before += token.form + _space_after(token)
        piece.counts[_TREES] += any(token.has_relation for token in tokens)
        if words:
            if not ours:
                _read_comments(comments, words[0], piece.counts)
            check_words([word.form for word in words], path.name)
            label = unescape(comments.get("label") or comments.get("sent_id") or str(number))
            piece.sentences.append(Sentence(label, words))
            size += len(words)
    if size:
        yield piece
    elif last is None:
        raise nothing_found(path.name, tokeniser_for(scheme).language, likely_cause(piece.before))


def _our_word(token: _Token, labels: LabelReader) -> Word | None:
    if token.misc.startswith(BETWEEN):
        return None
    values = unescape_pairs(token.misc)
    form = values.get("Spelling", token.form)
    notes, flags = read_notes(values.get("Note", "")), read_flags(values.get("Flags", ""))
    found = labels.from_mapping(form, values)
    word = Word(form, values.get("After", " "), values.get("Ref", ""), "", found, notes, flags)
    word.gloss, word.translation = values.get("Gloss", ""), values.get("Translation", "")
    word.apparatus = read_notes(values.get("EditionNote", ""))
    return word


def _other_word(
    token: _Token, labels: LabelReader, scheme: Scheme, counts: Counter[Kind]
) -> Word | None:
    values, misc = {}, unescape_pairs(token.misc)
    if not has_syriac_words(scheme):
        tags = (tag for part in token.parts for tag in (part.xpos, part.upos))
        values = {scheme.caption: next((t for t in tags if t in scheme[scheme.caption].values), "")}
    elif not has_syriac(token.form):
        return None
    elif token.parts:
        stem = stem_of(token.parts)
        values = values_of(stem)
        misc = unescape_pairs(token.miscs[token.parts.index(stem)]) | misc
        counts[LEMMAS if values["headword"] else OTHER_LEMMAS] += stem.lemma != "_"
        counts[_OWN_TAGS] += stem.xpos != "_"
    word = Word(token.form, _space_after(token), misc.get("Ref", ""))
    word.labels = labels.from_mapping(token.form, values)
    word.gloss = misc.get("Gloss") or misc.get("gloss", "")
    counts[GLOSSES] += bool(word.gloss)
    counts[_OTHER_VALUES] += len(misc.keys() - {"_", "", "Ref", "Gloss", "gloss", "SpaceAfter"})
    return word


def _read_comments(comments: dict[str, str], first: Word, counts: Counter[Kind]) -> None:
    """Of several translations the English is read, or else the first."""
    keys = [
        key for key in comments if _TRANSLATION_KEY.fullmatch(key) and key not in _NOT_TRANSLATIONS
    ]
    if key := min(keys, key=lambda key: "en" not in key, default=""):
        first.translation = comments[key]
        counts[TRANSLATIONS] += 1
    counts[_COMMENTS] += sum(not _COMMENTS_READ.fullmatch(each) for each in comments) - bool(key)


def _space_after(token: _Token) -> str:
    return "" if "SpaceAfter=No" in token.misc else " "


def _blocks(path: Path) -> Iterator[tuple[dict[str, str], list[_Token]]]:
    """Each sentence's comments and written tokens."""
    comments: dict[str, str] = {}
    tokens: list[_Token] = []
    covered = 0
    with open_text(path) as file:
        for number, line in enumerate(bounded_lines(file, path.name), 1):
            line = line.removeprefix("\ufeff")
            if line.startswith("#"):
                key, _, value = line[1:].partition("=")
                comments[key.strip()] = value.strip()
            elif line.strip():
                first, last, cells = _cells(line, f"{path.name}, line {number}")
                if "." in cells[0]:  # An empty node, which nobody wrote.
                    continue
                if first > covered and (tokens or first == 1):
                    tokens.append(_Token(number, cells[1], cells[9]))
                    covered = last
                elif not tokens or (first == 1 and tokens[0].parts):
                    raise NuharaError(
                        f"{path.name}, line {number}: the words are not numbered upward from 1. "
                        "Put a blank line between sentences, and none inside one."
                    )
                if first == last:
                    token = tokens[-1]
                    token.parts.append(SyntacticWord(*cells[1:6]))
                    token.miscs.append(cells[9])
                    token.has_relation |= cells[7] not in _NO_RELATION
            elif tokens:
                yield comments, tokens
                comments, tokens, covered = {}, [], 0
    if tokens:
        yield comments, tokens


def _cells(line: str, place: str) -> tuple[int, int, list[str]]:
    """The first and last word that a line is about, and its cells."""
    cells = line.strip().split("\t")
    first, _, last = cells[0].partition(".")[0][:20].partition("-")
    if len(cells) != _COLUMNS or not (first.isdecimal() and (last or first).isdecimal()):
        raise NuharaError(
            f"{place}: a line of CoNLL-U has {_COLUMNS} columns between tabs, and begins with a "
            f"number. This has {len(cells)}, and begins with {cells[0][:20]!r}. Correct it."
        )
    return int(first), int(last or first), cells

"""Writing CoNLL-U. The columns are universal, and MISC holds each analysis exactly."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeAlias

import regex

from nuhara.corpus.document import CACHED_ANALYSES, Document, Label, Sentence, Word
from nuhara.corpus.formats.conllu.reader import BETWEEN, VERSION_KEY
from nuhara.corpus.formats.conllu.ud_tags import PARTS_OF_SPEECH, SyntacticWord, parts_of
from nuhara.corpus.formats.errors import FORMAT_VERSION
from nuhara.corpus.formats.escapes import NOTHING, escape, escape_pairs
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.labels import ABOUT, METADATA, NOTE_SEPARATOR, about, best_label
from nuhara.corpus.formats.rendering import rendered
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.verse import translation_of
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme

_BETWEEN_WORDS = regex.compile(r"(\s*)(\.+|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*|[\p{P}\p{S}])")
_UNSEGMENTED = {"prefix": "", "suffix": ""}
_nfc = partial(unicodedata.normalize, "NFC")
_NO_COLUMNS = "\t_" * 7
_NO_LABEL = Label(Analysis())

_Token: TypeAlias = tuple[str, tuple[str, ...], str, bool, str]
"""Its form, the columns from FORM to FEATS of each of its syntactic words, its MISC, whether a
space follows it, and its relation."""


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    taken: set[str] = set()
    with path.open("wb") as file:
        for document, sentences in rendered(documents, renderer(options)):
            lines = [] if document.continued else [_opening(document, options.credit).encode()]
            for label, rest in sentences:
                lines += _heading(label, taken).encode(), rest
            file.write(b"".join(lines))


def renderer(options: ExportOptions) -> Callable[[Document], list[tuple[str, bytes]]]:
    """Gives each sentence's label, and all that follows its id."""
    describe = lru_cache(maxsize=CACHED_ANALYSES)(partial(_describe, scheme=options.scheme))

    def render(document: Document) -> list[tuple[str, bytes]]:
        sentences, before = [], document.before
        for sentence in filter(lambda each: each.words, document.sentences):
            tokens = list(_between(before)[1])
            root = len(tokens) + 1
            for word in sentence.words:
                label, form = best_label(word), _normal(word.form)
                parts, misc = describe((label or _NO_LABEL).analysis)
                if len(parts) == 1:
                    parts = (form + parts[0],)
                spaced, following, after = _between(word.after)
                tokens.append((form, parts, _misc(word, label, misc, form) + after, spaced, "dep"))
                tokens += following
            lines = _text(sentence, tokens) + _lines(tokens, root)
            sentences.append((sentence.label, lines.encode()))
            before = ""
        return sentences

    return render


def _opening(document: Document, credit: str) -> str:
    named = zip(METADATA, document.metadata, strict=True)
    return (
        f"# newdoc\n# {VERSION_KEY} = {FORMAT_VERSION}\n# title = {_comment(document.title)}\n"
        + (credit and f"# glosses = {credit}\n")
        + "".join(f"# {name} = {_comment(value)}\n" for name, value in named if value)
        + (document.before and f"# before = {escape(document.before)}\n")
    )


def _comment(text: str) -> str:
    return escape(text).replace("\\s", " ") if "\\" not in text else escape(text)


def _heading(label: str, taken: set[str]) -> str:
    """An id is unique and has no space or slash, so the label may need a line of its own."""
    name = _nfc("_".join(label.replace("/", " ").split()))
    while not name or name in taken:
        name = f"{name}-{len(taken) + 1}".lstrip("-")
    taken.add(name)
    return f"# sent_id = {name}\n" + ("" if name == label else f"# label = {_comment(label)}\n")


def _text(sentence: Sentence, tokens: list[_Token]) -> str:
    text = "".join([form + " " if spaced else form for form, _, _, spaced, _ in tokens]).rstrip()
    translation = _nfc(" ".join(translation_of(sentence.words).split()))
    return f"# text = {text}\n" + (translation and f"# translation = {translation}\n")


def _lines(tokens: list[_Token], root: int) -> str:
    lines, number, head = [], 0, str(root)
    for form, parts, pairs, spaced, relation in tokens:
        misc = (pairs if spaced else pairs + "|SpaceAfter=No")[1:] or "_"
        if len(parts) > 1:
            lines.append(f"{number + 1}-{number + len(parts)}\t{form}{_NO_COLUMNS}\t{misc}\n")
            misc = "_"
        for part in parts:
            number += 1
            if number == root:
                lines.append(f"{number}\t{part}\t0\troot\t_\t{misc}\n")
            else:
                lines.append(f"{number}\t{part}\t{head}\t{relation}\t_\t{misc}\n")
    return "".join(lines) + "\n"


@lru_cache(maxsize=CACHED_ANALYSES)
def _normal(form: str) -> str:
    return _nfc("_".join(form.split()))


def _describe(analysis: Analysis, scheme: Scheme) -> tuple[tuple[str, ...], str]:
    """Its syntactic words and its pairs. A single word lacks its FORM, which is as written."""
    if has_syriac_words(scheme):
        parts = parts_of(analysis if analysis["stem"] else analysis.replace(_UNSEGMENTED))
    else:
        tag = "_".join(analysis[scheme.caption].split()) or "_"
        parts = [SyntacticWord("", "_", tag if tag in PARTS_OF_SPEECH else "X", tag)]
    columns = [("", *parts[0][1:])] if len(parts) == 1 else parts
    pairs = escape_pairs(analysis.pairs)
    return tuple(map(_nfc, map("\t".join, columns))), pairs and f"|{pairs}"


def _misc(word: Word, label: Label | None, misc: str, normal: str) -> str:
    """Here and in a token, each pair has a bar before it."""
    if normal != word.form:
        misc += f"|Spelling={escape(word.form)}"
    if label:
        misc += _about(about(label))
    if word.ref:
        misc += f"|Ref={escape(word.ref)}"
    if word.notes or word.gloss or word.translation or word.apparatus or word.flags:
        misc += _pairs(
            ("Note", NOTE_SEPARATOR.join(word.notes)),
            ("Gloss", word.gloss),
            ("Translation", word.translation),
            ("EditionNote", NOTE_SEPARATOR.join(word.apparatus)),
            ("Flags", ",".join(word.flags)),
        )
    return misc


@lru_cache(maxsize=1 << 14)
def _about(values: tuple[str, ...]) -> str:
    return _pairs(*zip(ABOUT, values, strict=True))


@lru_cache(maxsize=1 << 14)
def _pairs(*pairs: tuple[str, str]) -> str:
    written = escape_pairs(pairs)
    return written and f"|{written}"


@lru_cache(maxsize=1 << 12)
def _between(text: str) -> tuple[bool, tuple[_Token, ...], str]:
    """Whether a space comes first, the punctuation, numbers and sigla as tokens, and its pair."""
    found = [(bool(blank), _nfc(form)) for blank, form in _BETWEEN_WORDS.findall(text)]
    spaces = [*(blank for blank, _ in found), text[-1:].isspace()]
    tokens = []
    for (_, form), spaced in zip(found, spaces[1:], strict=True):
        upos = "NUM" if form.isdigit() else "X" if form[0].isalnum() else "PUNCT"
        columns = "\t".join(SyntacticWord(form, form, upos))
        tokens.append(
            (form, (columns,), f"|{BETWEEN}", spaced, "punct" if upos == "PUNCT" else "dep")
        )
    return spaces[0], tuple(tokens), "" if text == " " else f"|After={escape(text) or NOTHING}"

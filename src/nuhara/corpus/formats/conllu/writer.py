"""Writing CoNLL-U. The columns are universal, and MISC holds each analysis exactly."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import regex

from nuhara.corpus.document import Document, Label, Sentence, Word
from nuhara.corpus.formats.conllu.reader import BETWEEN, VERSION_KEY
from nuhara.corpus.formats.conllu.ud_tags import PARTS_OF_SPEECH, SyntacticWord, parts_of
from nuhara.corpus.formats.errors import FORMAT_VERSION
from nuhara.corpus.formats.escapes import NOTHING, escape, escape_pairs
from nuhara.corpus.formats.export_options import ExportOptions
from nuhara.corpus.formats.labels import ABOUT, METADATA, NOTE_SEPARATOR, about, best_label
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.verse import translation_of
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import Scheme

_BETWEEN_WORDS = regex.compile(r"(\s*)(\.+|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*|[\p{P}\p{S}])")
_UNSEGMENTED = {"prefix": "", "suffix": ""}
_nfc = partial(unicodedata.normalize, "NFC")


class _Token(NamedTuple):
    form: str
    parts: tuple[str, ...]
    """The columns from FORM to FEATS, for each of its syntactic words."""
    misc: str
    spaced: bool
    is_punctuation: bool = False


def write(documents: Iterable[Document], path: Path, options: ExportOptions) -> None:
    describe = lru_cache(maxsize=1 << 16)(partial(_describe, scheme=options.scheme))
    taken: set[str] = set()
    with path.open("w", encoding="utf-8", newline="") as file:
        for document in documents:
            before = document.before
            if not document.continued:
                file.write(f"# newdoc\n# {VERSION_KEY} = {FORMAT_VERSION}\n")
                file.write(f"# title = {_comment(document.title)}\n")
                file.write(f"# glosses = {options.credit}\n" if options.credit else "")
                for name, value in zip(METADATA, document.metadata, strict=True):
                    file.write(value and f"# {name} = {_comment(value)}\n")
                file.write(f"# before = {escape(before)}\n" if before else "")
            for sentence in filter(lambda each: each.words, document.sentences):
                tokens = list(_between(before)[1])
                for word in sentence.words:
                    label = best_label(word)
                    spaced, following = _between(word.after)
                    form, parts, misc = describe(word.form, label.analysis if label else Analysis())
                    tokens += [_Token(form, parts, _misc(word, label, misc), spaced), *following]
                file.write(_heading(sentence, tokens, taken))
                file.writelines(_lines(tokens))
                before = ""


def _comment(text: str) -> str:
    return escape(text).replace("\\s", " ") if "\\" not in text else escape(text)


def _heading(sentence: Sentence, tokens: list[_Token], taken: set[str]) -> str:
    """An id is unique and has no space or slash, so the label may need a line of its own."""
    name = _nfc("_".join(sentence.label.replace("/", " ").split()))
    while not name or name in taken:
        name = f"{name}-{len(taken) + 1}".lstrip("-")
    taken.add(name)
    label = "" if name == sentence.label else f"# label = {_comment(sentence.label)}\n"
    text = "".join(token.form + " " * token.spaced for token in tokens).rstrip()
    translation = _nfc(" ".join(translation_of(sentence.words).split()))
    translated = translation and f"# translation = {translation}\n"
    return f"# sent_id = {name}\n{label}# text = {text}\n{translated}"


def _lines(tokens: list[_Token]) -> Iterator[str]:
    number = 0
    root = 1 + next(at for at, token in enumerate(tokens) if not token.misc.startswith(BETWEEN))
    for token in tokens:
        misc = "|".join(filter(None, [token.misc, "" if token.spaced else "SpaceAfter=No"])) or "_"
        if len(token.parts) > 1:
            yield f"{number + 1}-{number + len(token.parts)}\t{token.form}" + "\t_" * 7
            yield f"\t{misc}\n"
            misc = "_"
        link = f"{root}\tpunct" if token.is_punctuation else f"{root}\tdep"
        for part in token.parts:
            number += 1
            tree = "0\troot" if number == root else link
            yield f"{number}\t{part}\t{tree}\t_\t{misc}\n"
    yield "\n"


def _describe(form: str, analysis: Analysis, scheme: Scheme) -> tuple[str, tuple[str, ...], str]:
    normal = _nfc("_".join(form.split()))
    if has_syriac_words(scheme):
        parts = parts_of(analysis if analysis["stem"] else analysis.replace(_UNSEGMENTED))
    else:
        tag = "_".join(analysis[scheme.caption].split()) or "_"
        parts = [SyntacticWord("", "_", tag if tag in PARTS_OF_SPEECH else "X", tag)]
    if len(parts) == 1:
        parts = [parts[0]._replace(form=normal)]
    spelling = [("Spelling", form)] if normal != form else []
    columns = tuple(_nfc("\t".join(part)) for part in parts)
    return normal, columns, escape_pairs([*analysis.pairs, *spelling])


def _misc(word: Word, label: Label | None, described: str) -> str:
    pairs = [("Ref", word.ref), ("Note", NOTE_SEPARATOR.join(word.notes))]
    if word.gloss:
        pairs.append(("Gloss", word.gloss))
    if word.translation:
        pairs.append(("Translation", word.translation))
    if word.apparatus:
        pairs.append(("EditionNote", NOTE_SEPARATOR.join(word.apparatus)))
    if word.flags:
        pairs.append(("Flags", ",".join(word.flags)))
    if label:
        pairs[:0] = zip(ABOUT, about(label), strict=True)
    after = "" if word.after == " " else f"After={escape(word.after) or NOTHING}"
    return "|".join(filter(None, [described, escape_pairs(pairs), after]))


@lru_cache(maxsize=1 << 12)
def _between(text: str) -> tuple[bool, tuple[_Token, ...]]:
    """Whether a space comes first, and the punctuation, numbers and sigla as tokens."""
    found = [(bool(blank), _nfc(form)) for blank, form in _BETWEEN_WORDS.findall(text)]
    spaces = [*(blank for blank, _ in found), text[-1:].isspace()]
    tokens = []
    for (_, form), spaced in zip(found, spaces[1:], strict=True):
        upos = "NUM" if form.isdigit() else "X" if form[0].isalnum() else "PUNCT"
        columns = "\t".join(SyntacticWord(form, form, upos))
        tokens.append(_Token(form, (columns,), BETWEEN, spaced, upos == "PUNCT"))
    return spaces[0], tuple(tokens)

"""What a format cannot hold. Each check gives a sentence for the user, or "" if all is well."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter
from typing import TypeAlias

import regex

from nuhara.corpus.document import Document
from nuhara.corpus.formats import fingerprints

Check: TypeAlias = Callable[[Document], str]

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
BEYOND_THE_FONTS = regex.compile(
    r"[^\p{Syriac}\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}\p{Inherited}]|[\u3000-\U0010ffff]"
)


def watched(
    documents: Iterable[Document], checks: Sequence[Check], warn: Callable[[str], object]
) -> Iterator[Document]:
    """Pass the texts on, warning once of each kind of loss."""
    pending, said = list(checks), set()
    for document in documents:
        for omission in document.omissions:
            if omission not in said:
                warn(omission)
                said.add(omission)
        for check in list(pending):
            if message := check(document):
                pending.remove(check)
                if message not in said:
                    warn(message)
                    said.add(message)
        yield document


def markup(document: Document) -> str:
    if document.source_format != "tei":
        return ""
    return "This format cannot hold all of a TEI source's header and markup. Only TEI keeps them."


def other_labels(document: Document) -> str:
    if not [word for word in document.words() if len(word.labels) > 1]:
        return ""
    return "This format holds one analysis per word, so the others are left out. A table keeps all."


def own_columns(document: Document) -> str:
    headings = dict(chain.from_iterable(map(attrgetter("extra"), document.words())))
    headings.pop(fingerprints.HEADING, None)
    if not headings:
        return ""
    return f"Only a word table holds these columns, so they are left out: {', '.join(headings)}."


def own_vowels(document: Document) -> str:
    if not any(map(attrgetter("vocalised"), document.words())):
        return ""
    return "The vowels that people have corrected are left out. A table has them."


def controls(document: Document) -> str:
    parts = [
        f"{word.form}{word.after}{word.gloss}{word.translation}{''.join(word.notes)}"
        for word in document.words()
    ]
    if not NOT_IN_XML.search(document.before + "".join(parts)):
        return ""
    return "XML cannot hold control characters, such as a form feed, so they become spaces."


def normal_form(document: Document) -> str:
    if all(unicodedata.is_normalized("NFC", word.form) for word in document.words()):
        return ""
    return (
        "CoNLL-U requires Unicode normal form C, which reorders the marks of some words. "
        "Their own order is recorded beside them, and comes back on import."
    )


def syntax(document: Document) -> str:
    return "CoNLL-U requires a tree, so each word depends on the first as “dep” (unspecified)."


def for_readers(document: Document) -> str:
    return "This format is for reading. Its analyses cannot be imported again."


def analyses(document: Document) -> str:
    return (
        "Plain text holds no analyses, meanings, translations, notes, variants, flags, references, "
        "details of the text or changes to sentences."
    )


def working_notes(document: Document) -> str:
    if not any(map(attrgetter("notes"), document.words())):
        return ""
    return "An edition prints the annotators' notes only if you ask for them."


def nothing_reviewed(document: Document) -> str:
    if any(label.status.is_decided for word in document.words() for label in word.labels):
        return ""
    return "A text has no reviewed word, so it gets no analyses, glosses or entries in a glossary."


def other_scripts(document: Document) -> str:
    parts = (
        part
        for w in document.words()
        for part in (w.form, w.after, w.ref, w.gloss, w.translation, *w.notes, *w.apparatus)
    )
    text = "".join([document.title, document.before, *document.metadata, *parts])
    if not (found := BEYOND_THE_FONTS.search("".join(sorted(set(text))))):
        return ""
    return (
        f"Nuhara's fonts may lack some characters, such as {found[0]}. A PDF takes them from this "
        "computer's fonts, and a LaTeX file may need a font for them. Check the pages."
    )

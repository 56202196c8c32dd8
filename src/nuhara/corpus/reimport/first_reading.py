"""Knowing a file again whose words were cut otherwise when a project of format 1 imported it.

A text's id is a hash of its words, and those rules left most editorial signs out of a word.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterable

from sqlalchemy import Connection, select

from nuhara.corpus.document import Document
from nuhara.corpus.formats.open_brackets import source_form
from nuhara.corpus.records import spelling_of
from nuhara.corpus.reimport.text_matcher import Match
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.tables.text import LOADING, sources, texts, words
from nuhara.morph.editorial_signs import has_signs
from nuhara.morph.script import LETTER_CLASS

# A record of those rules, which must not follow any change to the tokeniser.
_MARKS = r"\u0300-\u036f\u064b-\u065f\u0670\u0711\u0730-\u074a\u1dc0-\u1dff\ufe20-\ufe2f"
_SHAPERS = r"\u0640\u070f\u200c\u200d"
_INVISIBLE = r"\u00ad\u034f\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_OPEN, _CLOSE = r"\[<{⟨⟦⸢⌈", r"\]>}⟩⟧⸣⌉"
_BODY = f"[{LETTER_CLASS}{_MARKS}{_SHAPERS}]*+"
_LEAD = f"[{_MARKS}{_SHAPERS}]{{0,4}}+"
_LETTERS = f"[{LETTER_CLASS}]{_BODY}"
_RESTORED = f"[{_OPEN}(]{_LEAD}{_LETTERS}[{_CLOSE})]"
_JOINT = rf"[-\u2010]|\[[.…?؟{_SHAPERS}]{{1,12}}\]|[{_OPEN}{_CLOSE}{_INVISIBLE}]{{1,4}}"
_WORD = (
    rf"(?:{_RESTORED}{_LEAD}|(?<![\w{_MARKS}]){_LEAD})?{_LETTERS}(?:{_RESTORED}{_BODY}"
    rf"|(?:{_JOINT}){_LEAD}{_LETTERS}|[{_INVISIBLE}]{{1,4}}[{_MARKS}]{_BODY})*+"
)


def id_of_words(forms: Iterable[str]) -> int:
    """Formats differ in punctuation and normal form, so a text is known by its words alone."""
    return content_id(unicodedata.normalize("NFC", " ".join(forms)))


def match_first_reading(db: Connection, document: Document) -> Match | None:
    """The text that the same file became under those rules."""
    from nuhara.corpus.editing.edition_alignment import align

    if not (text := _running_text(document)):
        return None
    text_id = id_of_words(re.findall(_WORD, text))
    known = select(sources.c.compressed, texts.c.before).join(texts, texts.c.id == text_id)
    stored = db.execute(known.where(sources.c.text_id == text_id, texts.c.state != LOADING)).first()
    if stored is None:
        return None
    query = select(words).where(words.c.text_id == text_id).order_by(words.c.position)
    rows = db.execute(query).all()
    # The project's text may have those words because it never had the signs.
    if document.source_format == "tei":
        is_same = zlib.decompress(stored.compressed).split() == document.source.split()
    else:
        written = stored.before + "".join(row.form + row.after for row in rows)
        is_same = has_signs(written) or not has_signs(text)
    if not is_same:
        return None
    given = [spelling_of(word.form) for word in document.words()]
    pairs = align([row.spelling for row in rows], given).in_order
    word_ids = [rows[pairs[at]].id if at in pairs else None for at in range(len(given))]
    return Match(text_id, word_ids, is_cut_otherwise=True)


def _running_text(document: Document) -> str:
    """Empty where the file itself says what the words are."""
    if document.source_format == "tei" and document.source:
        from nuhara.corpus.formats.tei.reader import plain_running_text

        return plain_running_text(document.source)
    if document.unmended:
        return document.unmended
    if document.source_format in ("text", "docx"):
        return document.before + "".join([source_form(w) + w.after for w in document.words()])
    return ""

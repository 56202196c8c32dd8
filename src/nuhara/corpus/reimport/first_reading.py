"""Knowing a file again whose words were cut otherwise when a project of format 1 imported it.

A text's id is a hash of its words, and those rules left most editorial signs out of a word.
"""

import re
import unicodedata
from collections.abc import Iterable

from nuhara.corpus.document import Document
from nuhara.corpus.formats.open_brackets import source_form
from nuhara.corpus.store.ids import content_id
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


def first_id(document: Document) -> int | None:
    """The id that those rules gave its file. None where the file itself says what the words are."""
    if document.source_format == "tei" and document.source:
        from nuhara.corpus.formats.tei.reader import plain_running_text

        text = plain_running_text(document.source)
    elif document.source_format in ("text", "docx"):
        text = document.before + "".join([source_form(w) + w.after for w in document.words()])
    else:
        return None
    return id_of_words(re.findall(_WORD, text)) if text else None

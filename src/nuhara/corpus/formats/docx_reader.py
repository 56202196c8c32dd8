"""Word documents: the text of the body as it reads with tracked changes accepted."""

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from nuhara.corpus.document import Document
from nuhara.corpus.formats import plain_text, safe_xml
from nuhara.corpus.formats.chunks import whole_texts
from nuhara.corpus.formats.errors import NoWordsError, nothing_found, reading
from nuhara.corpus.formats.limits import check_archive, damaged_archive
from nuhara.corpus.formats.not_syriac import is_western_prose
from nuhara.corpus.formats.safe_xml import Element, local_name
from nuhara.corpus.formats.tokeniser import has_syriac_words
from nuhara.corpus.import_counts import FOOTNOTES, Kind, left_out
from nuhara.morph.scheme import Scheme

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\u00ad"}
_DELETIONS = left_out("tracked deletion")
_DRAWINGS = left_out("picture or text box", "pictures or text boxes")
_LEFT_OUT = {
    "footnoteReference": FOOTNOTES,
    "endnoteReference": left_out("endnote"),
    "commentReference": left_out("comment"),
    "del": _DELETIONS,
    "moveFrom": _DELETIONS,
    "drawing": _DRAWINGS,
    "pict": _DRAWINGS,
    "sym": left_out("symbol from a special font", "symbols from special fonts"),
    "rt": left_out("gloss above the line", "glosses above the line"),
    "headerReference": left_out("page header or footer", "page headers or footers"),
    "footerReference": left_out("page header or footer", "page headers or footers"),
}
_HIDDEN = left_out("hidden passage")
_STRUCK = left_out("passage that is struck through", "passages that are struck through")
_NOTE_MARKS = left_out("raised note letter")
_LONGEST_NOTE_MARK = 2
_SYRIAC_FONT = re.compile(r"(?i)edessa|syria|serto|estrang|assyri|nisib|nestorian|aramai|meltho")
_FEW_WORDS = 3
"""Sigla and verse numbers are often typed without changing the font."""
_LATIN = re.compile("[A-Za-z]")
_NOT_TEXT = {"pPr", "rPr", "Fallback"}
# Styles have these names in every language's Word, though their ids differ.
_HEADING = re.compile(r"heading \d|(sub)?title", re.IGNORECASE)
_APART = "\0"
"""Stands around a heading or a table's row, until it has become one blank line."""
_BREAK = re.compile(f"\\n*{_APART}[\\n{_APART}]*")


def read(path: Path, scheme: Scheme) -> Iterator[Document]:
    main, styles = _parts(path)
    body = _Body(styles, has_syriac_words(scheme))
    text = _BREAK.sub("\n\n", "".join(body.characters(main)).lstrip(_APART))
    fonts = [font for font, runs in body.latin.items() if not is_western_prose(" ".join(runs))]
    old_font = fonts and (
        f"is Latin letters that only the font {', '.join(fonts)} shows as Syriac. Convert it to "
        "Unicode Syriac first."
    )
    try:
        [document] = whole_texts(plain_text.pieces([text], scheme, path.name, path.stem))
    except NoWordsError:
        if not old_font:
            raise
        raise nothing_found(path.name, "Unicode Syriac", f"Its text {old_font}") from None
    document.source_format, document.unmended = "docx", text
    if body.left_out[_STRUCK] or body.left_out[_NOTE_MARKS]:
        document.unmended = "".join(_WholeBody(styles, is_syriac=True).characters(main))
    document.counts.update(body.left_out)
    if old_font and has_syriac_words(scheme):
        unread = sum(len(" ".join(body.latin[font]).split()) for font in fonts)
        if unread > document.size or unread > _FEW_WORDS:
            share = "Most" if unread > document.size else "Part"
            document.notices = [f"{share} of the text was not read, because it {old_font}"]
    yield document


def _parts(path: Path) -> tuple[Element, list[Element]]:
    """The main part, and its styles."""
    with reading(path):
        check_archive(path)
        try:
            with zipfile.ZipFile(path) as archive:

                def parsed(name: str) -> Element:
                    safe_xml.check_size(archive.getinfo(name).file_size, path.name)
                    return safe_xml.parse(archive.read(name), path.name)

                [main] = [
                    each.get("Target", "").lstrip("/")
                    for each in parsed("_rels/.rels")
                    if each.get("Type", "").endswith("/officeDocument")
                ]
                styles = str(PurePosixPath(main).with_name("styles.xml"))
                return parsed(main), list(parsed(styles)) if styles in archive.namelist() else []
        except (KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise damaged_archive(path) from error


class _Body:
    def __init__(self, styles: list[Element], is_syriac: bool) -> None:
        self._is_syriac = is_syriac
        self.left_out: Counter[Kind] = Counter()
        self.latin: dict[str, list[str]] = {}
        """The runs of Latin letters in each Syriac font."""
        self._styles = {_attribute(style, "styleId"): style for style in styles}
        self._paragraph_style = ""
        self._headings = {
            _attribute(style, "styleId")
            for style in styles
            if _HEADING.fullmatch(_attribute(style.find("{*}name"), "val"))
        }

    def characters(self, element: Element) -> Iterator[str]:
        for child in element:
            name = local_name(child)
            if name == "t":
                yield child.text or ""
            elif name in _CHARACTERS:
                yield _CHARACTERS[name]
            elif name in _LEFT_OUT:
                self.left_out[_LEFT_OUT[name]] += 1
            elif name == "r" and (kind := self._unread_kind(child)):
                self.left_out[kind] += 1
            elif name not in _NOT_TEXT:
                if name == "p":
                    self._paragraph_style = _attribute(child.find("{*}pPr/{*}pStyle"), "val")
                elif name == "r":
                    self._note_font(child)
                apart = _APART * (
                    name == "tr" or (name == "p" and self._paragraph_style in self._headings)
                )
                yield apart
                yield from self.characters(child)
                yield "\n" * (name == "p") + apart

    def _unread_kind(self, run: Element) -> Kind | None:
        settings = self._settings(run)
        if _is_on(settings.get("vanish")):
            return _HIDDEN
        is_raised = _attribute(settings.get("vertAlign"), "val") == "superscript"
        is_struck = _is_on(settings.get("strike")) or _is_on(settings.get("dstrike"))
        if not (is_raised or is_struck) or not (letters := sum(map(str.isalpha, _text(run)))):
            return None
        if is_struck:
            return _STRUCK
        # Raised digits may number verses. In a Western text, raised letters end words such as 2nd.
        return _NOTE_MARKS if letters <= _LONGEST_NOTE_MARK and self._is_syriac else None

    def _note_font(self, run: Element) -> None:
        if _LATIN.search(text := _text(run)):
            paragraph = _settings_in(self._styles.get(self._paragraph_style))
            font = _attribute((paragraph | self._settings(run)).get("rFonts"), "ascii")
            if _SYRIAC_FONT.search(font):
                self.latin.setdefault(font, []).append(text)

    def _settings(self, run: Element) -> dict[str, Element]:
        own = _settings_in(run)
        if "rStyle" not in own:
            return own
        return _settings_in(self._styles.get(_attribute(own["rStyle"], "val"))) | own


class _WholeBody(_Body):
    """With its raised letters, and what is struck through."""

    def _unread_kind(self, run: Element) -> Kind | None:
        return _HIDDEN if super()._unread_kind(run) == _HIDDEN else None


def _settings_in(element: Element | None) -> dict[str, Element]:
    settings = None if element is None else element.find("{*}rPr")
    return {} if settings is None else {local_name(each): each for each in settings}


def _text(run: Element) -> str:
    return "".join([each.text or "" for each in run.iterchildren("{*}t")])


def _is_on(setting: Element | None) -> bool:
    return setting is not None and _attribute(setting, "val") not in ("0", "false", "off")


def _attribute(element: Element | None, name: str) -> str:
    """In the element's own namespace, which differs between Word's two kinds of DOCX."""
    if element is None:
        return ""
    return element.get(str(element.tag).removesuffix(local_name(element)) + name, "")

"""Which divisions are the text, in a file that also has other editions of it and translations."""

from rapidfuzz.fuzz import ratio

from nuhara.corpus.formats.safe_xml import Element
from nuhara.corpus.import_counts import Kind, kept, was_read
from nuhara.morph.script import has_syriac

TRANSLATION = was_read("translation")
OTHER_EDITION = kept("other edition of the same text", "other editions of the same text")
_BESIDE_AN_EDITION = {
    "translation": TRANSLATION,
    "apparatus": kept("apparatus", "apparatuses"),
    "commentary": kept("commentary", "commentaries"),
    "bibliography": kept("bibliography", "bibliographies"),
}
_LESS_READABLE = ("diplomatic", "segment", "lemma", "token", "translit", "facsimile")
_SAMPLE = 2000
_ALIKE = 80


def beside_the_text(text: Element, syriac: bool) -> dict[Element, Kind]:
    typed = [(each.get("type", ""), each) for each in text.iter("{*}div", "{*}text")][1:]
    editions = [each for kind, each in typed if kind == "edition"]
    editions = [each for each in editions if _letters(each, syriac) and not _is_nested(each)]
    beside = dict.fromkeys(_repeats(editions, syriac), OTHER_EDITION)
    for kind, each in typed:
        # With no edition beside it, a Syriac translation or commentary is itself the text.
        if kind in _BESIDE_AN_EDITION and (
            editions or kind == "apparatus" or (syriac and not _is_syriac(each))
        ):
            beside[each] = _BESIDE_AN_EDITION[kind]
    return beside


def _is_nested(edition: Element) -> bool:
    return any(each.get("type") == "edition" for each in edition.iterancestors("{*}div"))


def _repeats(editions: list[Element], syriac: bool) -> list[Element]:
    """Editions of one kind are different texts, unless they have nearly the same letters."""
    if len(editions) < 2:
        return []
    kinds = [each.get("subtype", "") for each in editions]
    best = min(kinds, key=lambda kind: any(name in kind.lower() for name in _LESS_READABLE))
    repeats, previous = [], ""
    for kind, edition in zip(kinds, editions, strict=True):
        letters = _letters(edition, syriac)
        if kind != best or ratio(letters, previous) > _ALIKE:
            repeats.append(edition)
        else:
            previous = letters
    return repeats


def _letters(division: Element, syriac: bool) -> str:
    """Its first ones."""
    content = " ".join(_source_text(division).split())[: 5 * _SAMPLE]
    return "".join(filter(has_syriac if syriac else str.isalpha, content))[:_SAMPLE]


def _is_syriac(division: Element) -> bool:
    return 2 * len(_letters(division, syriac=True)) > len(_letters(division, syriac=False))


def _source_text(division: Element) -> str:
    """Without notes, so that those which an export adds make no difference."""
    found = division.xpath(".//text()[not(ancestor::*[local-name()='note'])]")
    return "".join(map(str, found)) if isinstance(found, list) else ""

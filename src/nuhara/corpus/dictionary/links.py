"""The addresses of an entry's pages in the lexicons on the web."""

from urllib.parse import quote, urlencode

from nuhara.corpus.dictionary.entry import SEDRA_KEY, Entry
from nuhara.morph.script import ALPHABET, has_syriac

SEDRA_IV, CAL = "SEDRA IV", "CAL"
_TO_CAL = str.maketrans(ALPHABET, ")bgdhwzxTyklmns(pcqr$t")


def links_of(entry: Entry) -> tuple[tuple[str, str], ...]:
    """Each lexicon's name, and the address."""
    if not has_syriac(entry.headword):
        return ()
    return (SEDRA_IV, _in_sedra(entry)), (CAL, _in_cal(entry))


def _in_sedra(entry: Entry) -> str:
    """SEDRA IV keeps SEDRA III's numbers."""
    number = entry.key.removeprefix(SEDRA_KEY)
    if entry.is_from_sedra and number.isdecimal():
        return f"https://sedra.bethmardutho.org/lexeme/get/{number}"
    return f"https://sedra.bethmardutho.org/api/word/{quote(entry.headword, safe='')}.html"


def _in_cal(entry: Entry) -> str:
    """CAL spells all but strong verbs in its own way, so for the rest this is its list nearby."""
    letters = entry.headword.partition("-")[0].translate(_TO_CAL)
    if entry.category == "verb" and len(letters) == 3 and not set(letters[1:]) & set(")wy"):
        query = urlencode({"lemma": f"{letters} V", "cits": "all"})
        return f"https://cal.huc.edu/oneentry.php?{query}"
    # Two letters stand for a hollow or a doubled verb, and only the first is sure to begin it.
    is_short = entry.category == "verb" and len(letters) == 2
    beginning = letters[0] if is_short else (letters.removesuffix(")") or letters)[:3]
    query = urlencode({"first3": f'"{beginning}"'})
    return f"https://cal.huc.edu/browseSKEYheaders.php?{query}"

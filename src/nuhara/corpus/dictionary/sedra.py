"""Reading SEDRA III's lexemes and meanings. Its files are only read, and never enter a project."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from nuhara.corpus.dictionary.entry import SEDRA_KEY, Entry
from nuhara.corpus.dictionary.senses import FEMININE, Sense, write_senses
from nuhara.corpus.sources.catalogue import SEDRA, corpora_folder, is_present
from nuhara.errors import NuharaError
from nuhara.morph.script import ALPHABET, SEYAME, consonants

_TO_SYRIAC = str.maketrans(
    "ABGDHOZKY;CLMNSEI/XRWT" + "aoeiu" + "',_*",
    ALPHABET + "\u0730\u0733\u0736\u073a\u073d" + "\u0741\u0742\u0331" + SEYAME,
)
# SEDRA's fourteen categories, in its order, as the scheme's eight.
_CATEGORIES = (
    *("verb", "verb", "verb", "noun", "noun", "pronoun", "noun", "numeral", "adjective"),
    *("particle", "idiom", "adverb", "adjective", "adverb"),
)
_CONJUGATIONS = (
    *("", "peal", "ethpeal", "pael", "ethpael", "aphel", "ettaphal", "shaphel", "eshtaphal"),
    *("saphel", "estaphal", "pauel", "ethpaual", "paiel", "ethpaial", "palpel", "ethpalpal"),
    *("palpel", "ethpalpal", "pamel", "ethpamal", "parel", "ethparal", "pali", "ethpali"),
    *("pahli", "ethpahli", "taphel", "ethaphal"),
)
_COMMENT_FOLLOWS = 1 << 1
_CONFINED_TO = {1 << 8: "(pl.)", 1 << 10: FEMININE}
_PROPER_NOUN = 6
_GENDERS = {2: "masculine", 3: "feminine"}
_IS_LEXEME_FORM = 1 << 6
_RECORD_NUMBER = 0xFFFFFF
_SYRIAC_IN_ENGLISH = re.compile(r"([&*])(.*?)\1")


def installed_sedra() -> tuple[Entry, ...]:
    """Nothing, until the user has got it."""
    return read_sedra(corpora_folder() / SEDRA) if is_present(SEDRA) else ()


@lru_cache(maxsize=1)
def read_sedra(folder: Path) -> tuple[Entry, ...]:
    try:
        return tuple(_entries(folder))
    except (OSError, ValueError, IndexError, csv.Error) as error:
        raise NuharaError(
            f"SEDRA's files in {folder} have been changed or damaged ({error}). Delete that "
            "folder, and get the meanings again under Dictionary."
        ) from error


def _entries(folder: Path) -> Iterator[Entry]:
    """The commonest in the New Testament first, which is the order to offer homographs in."""
    roots = {address: root for address, root, *_ in _records(folder / "ROOTS.TXT")}
    meanings = defaultdict(list)
    for _, lexeme, meaning, before, after, comment, flags, _ in _records(folder / "ENGLISH.TXT"):
        meanings[lexeme].append(_sense([before, meaning, after], comment.strip(), int(flags)))
    occurrences = Counter(int(row[2]) & _RECORD_NUMBER for row in _records(folder / "BFBS.TXT"))
    frequency: Counter[str] = Counter()
    pointed: dict[tuple[str, str], str] = {}
    genders: defaultdict[str, set[int]] = defaultdict(set)
    conjugations: defaultdict[str, set[str]] = defaultdict(set)
    for address, lexeme, word, vocalised, features, flags in _records(folder / "WORDS.TXT"):
        frequency[lexeme] += occurrences[int(address.partition(":")[2])]
        genders[lexeme].add(int(features) >> 15 & 3)
        conjugations[lexeme].add(_CONJUGATIONS[int(features) >> 26 & 31])
        if int(flags) & _IS_LEXEME_FORM:
            pointed.setdefault((lexeme, word), vocalised)
    lexemes = sorted(_records(folder / "LEXEMES.TXT"), key=lambda row: -frequency[row[0]])
    for address, root, lexeme, _, flags in lexemes:
        kind = int(flags) >> 2 & 15
        yield Entry(
            headword=consonants(_syriac(lexeme)),
            key=SEDRA_KEY + address.partition(":")[2],
            vocalised=_syriac(pointed.get((address, lexeme), "")),
            root=consonants(_syriac(roots.get(root, ""))),
            category=_CATEGORIES[kind],
            glosses=write_senses(meanings[address]),
            origin="sedra",
            tags=_tags(kind, genders[address] - {0}),
            conjugations=frozenset(
                conjugations[address] - {""} if _CATEGORIES[kind] == "verb" else ()
            ),
            source="SEDRA",
            frequency=frequency[address],
        )


def _tags(kind: int, genders: set[int]) -> tuple[tuple[str, str], ...]:
    if kind == _PROPER_NOUN:
        return (("noun_type", "proper"),)
    if _CATEGORIES[kind] != "noun":
        return ()
    gender = _GENDERS.get(min(genders)) if len(genders) == 1 else None
    return (("noun_type", "common"), *([("gender", gender)] if gender else []))


def _sense(words: list[str], comment: str, flags: int) -> Sense:
    aside = f"({comment})" if comment and any(words) and comment[0] != "(" else comment
    parts = [*words, aside] if flags & _COMMENT_FOLLOWS else [aside, *words]
    text = " ".join(" ".join([_CONFINED_TO.get(flags & 15 << 7, ""), *parts]).split())
    text = _SYRIAC_IN_ENGLISH.sub(lambda quoted: _syriac(quoted[2]), text)
    return Sense(text.replace(";", ","), _CONJUGATIONS[flags >> 11 & 31])


def _records(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="ascii", newline="") as file:
        yield from filter(None, csv.reader(file))


def _syriac(transcribed: str) -> str:
    return transcribed.replace("+", "").translate(_TO_SYRIAC)

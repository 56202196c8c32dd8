"""Reading the ETCBC's English glosses, which fill in what SEDRA lacks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from nuhara.corpus.dictionary.entry import Entry
from nuhara.corpus.dictionary.senses import PEAL, Sense, read_senses, shared_words, write_senses
from nuhara.corpus.sources.catalogue import ETCBC, corpora, corpora_folder, is_present
from nuhara.errors import NuharaError

_CATEGORIES = {"verb": "verb", "subs": "noun", "adjv": "adjective", "advb": "adverb"}
_ABBREVIATIONS = {
    "peal": "PE",
    "ethpeal": "ETHPE ETHP ETPHE",
    "pael": "PA",
    "ethpael": "ETHPA ETPA EtPA EHTPA",
    "aphel": "APH AF",
    "ettaphal": "ETTAPH ETHTAPH ETTAF ETHTA",
    "shaphel": "SHAPHEL SHAPH SHA SH",
    "eshtaphal": "ESHTAPH ESHTA",
    "saphel": "SAPH",
    "estaphal": "ESTAPH",
    "paiel": "PAI",
    "palpel": "PAL)PEL PAL PALEN",
    "ethpalpal": "ETPAL",
    "pamel": "PAM",
    "taphel": "TAPH",
}
_CONJUGATIONS = {short: name for name, each in _ABBREVIATIONS.items() for short in each.split()}
_CONJUGATION = re.compile(rf"\b({'|'.join(map(re.escape, _CONJUGATIONS))})(?![A-Z)])")
_SEPARATOR = re.compile(r"[,;](?![^(]*\))")
# Remarks to its own editors, which cite words in its transcription.
_REMARK = re.compile(r"<deprecated>|<uncertain>|\([^)]*[A-Z<>]{2}[^)]*\)|not in CSD")
_TRANSCRIBED = re.compile(r"(?<!\w)(?!LORD|THE\b)[A-Z<>]{2}|\bCSD\b")
_INFINITIVE = re.compile("^to ")


class Lexeme(NamedTuple):
    headwords: tuple[str, ...]
    """As analyses may spell it, the likeliest first."""
    category: str
    glosses: str


class EtcbcGlosses:
    def __init__(self, lexemes: Iterable[Lexeme] = ()) -> None:
        """The commonest first."""
        self.lexemes = tuple(lexemes)
        self._by_headword: defaultdict[str, list[Lexeme]] = defaultdict(list)
        for lexeme in self.lexemes:
            for headword in lexeme.headwords:
                self._by_headword[headword].append(lexeme)

    def __bool__(self) -> bool:
        return bool(self.lexemes)

    def homographs(self, headword: str) -> list[Lexeme]:
        """Those for which it is the likeliest spelling come first."""
        found = self._by_headword.get(headword, ())
        return sorted(found, key=lambda each: each.headwords.index(headword))

    def more_conjugations(self, verb: Entry) -> str:
        """Its meanings, and the ETCBC's for conjugations that the New Testament does not have."""
        headword, glosses = verb.headword, verb.glosses
        verbs = (each for each in self.homographs(headword) if each.category == "verb")
        same = max(verbs, key=lambda each: shared_words(glosses, each.glosses), default=None)
        if same is None or not shared_words(glosses, same.glosses):
            return glosses
        senses = read_senses(glosses)
        known = {each.conjugation or PEAL for each in senses} | verb.conjugations
        more = (s for s in read_senses(same.glosses) if (s.conjugation or PEAL) not in known)
        return write_senses([*senses, *more])


NO_GLOSSES = EtcbcGlosses()


def installed_etcbc() -> EtcbcGlosses:
    """Nothing, until the user has got them."""
    return read_etcbc(corpora_folder() / ETCBC) if is_present(ETCBC) else NO_GLOSSES


@lru_cache(maxsize=1)
def read_etcbc(folder: Path) -> EtcbcGlosses:
    try:
        return EtcbcGlosses(_lexemes(folder / "tf" / "0.7"))
    except (NuharaError, ValueError) as error:
        raise NuharaError(
            f"The ETCBC's files in {folder} have been changed or damaged. Delete that folder, and "
            "get the meanings again under Dictionary."
        ) from error


def _lexemes(folder: Path) -> Iterator[Lexeme]:
    # The window starts with this module, and must not wait for the readers of texts.
    from nuhara.corpus.formats.text_fabric.files import Dataset

    dataset = Dataset(folder)
    columns = [list(dataset.feature(name).values()) for name in ("lex", "sp", "gloss")]
    for column in columns:
        for lines in reversed(corpora()[ETCBC].left_out):
            del column[lines.start : lines.stop]
    for (lex, sp, gloss), _ in Counter(zip(*columns, strict=True)).most_common():
        if lex and (glosses := write_senses(_senses(gloss, is_verb=sp == "verb"))):
            category = _CATEGORIES.get(sp, "pronoun" if sp == "pron" else "particle")
            yield Lexeme(_headwords(lex, sp, glosses), category, glosses)


def _headwords(lex: str, sp: str, glosses: str) -> tuple[str, ...]:
    from nuhara.corpus.formats.text_fabric.etcbc.lexemes import spellings_by_rule
    from nuhara.corpus.formats.text_fabric.etcbc.words import Slot

    blank = Slot._make([""] * len(Slot._fields))
    slot = blank._replace(lex=lex, sp=sp, gn="f")
    spellings = spellings_by_rule(slot)
    if sp == "verb":
        return tuple(dict.fromkeys([*spellings, slot.lexeme]))
    if sp not in ("subs", "adjv"):
        return (slot.lexeme,)
    if glosses[0].isupper() and sp == "subs":
        return (slot.lexeme,)
    if slot.lexeme.endswith("ܝ"):
        # Most are masculine, like ܫܘܕܝܐ.
        spellings = spellings_by_rule(slot._replace(gn="m"))
    return tuple(dict.fromkeys(spellings))


def _senses(gloss: str, *, is_verb: bool) -> Iterator[Sense]:
    pieces = _CONJUGATION.split(gloss) if is_verb else [gloss]
    first: list[str] = []
    for short, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        parts = (" ".join(each.split()) for each in _SEPARATOR.split(_REMARK.sub("", piece)))
        texts = [_INFINITIVE.sub("", each) if is_verb else each for each in parts]
        texts = [each.strip(" :") for each in texts if not _TRANSCRIBED.search(each)]
        texts = [each.replace(";", ",") for each in texts if any(map(str.isalpha, each))]
        first = first or texts
        for text in first if texts == ["same"] else texts:
            yield Sense(text, _CONJUGATIONS.get(short, ""))

"""A dictionary's headwords as analysed words, from which the analyzer derives their other forms."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from nuhara.corpus.dictionary.entry import Entry
from nuhara.morph.analysis import Analysis
from nuhara.morph.dictionary_words import DictionaryWords, Homograph
from nuhara.morph.script import consonants

_CONTENT = ("", "noun", "adjective", "verb")
_VERB = {"conjugation": "peal", "aspect": "perfect", "person": "third"}


def dictionary_words(entries: Sequence[Entry]) -> DictionaryWords:
    return DictionaryWords(citation_forms(entries), homographs(entries))


def homographs(entries: Sequence[Entry]) -> list[Homograph]:
    """The content words with a meaning that share their headword with another such."""
    glossed = [
        entry
        for entry in entries
        if entry.glosses
        and entry.category in _CONTENT
        and ("noun_type", "proper") not in entry.tags
    ]
    sharing = Counter(entry.headword for entry in glossed)
    return [
        Homograph(each.analysis, each.vocalised, _name(each), each.frequency, each.conjugations)
        for each in glossed
        if sharing[each.headword] > 1
    ]


def _name(entry: Entry) -> str:
    """Its first meaning, without any remark."""
    return "".join(entry.meanings(entry.analysis)[:1]).split(" (")[0]


def citation_forms(entries: Iterable[Entry]) -> list[Analysis]:
    """An entry with no category is taken for a noun."""
    return [
        Analysis.of(
            {
                "stem": letters,
                "headword": letters,
                "root": consonants(entry.root) or letters,
                **tags,
            }
        )
        for entry in entries
        if (letters := consonants(entry.headword)) == entry.headword
        for tags in _tags(entry)
    ]


def _tags(entry: Entry) -> Iterator[dict[str, str]]:
    category, headword = entry.category or "noun", entry.headword
    said = dict(entry.tags)
    is_feminine = headword.endswith("ܬܐ") and category == "noun"
    gender = said.get("gender") or ("feminine" if is_feminine else "masculine")
    singular = {"category": category, "gender": gender, "number": "singular"}
    state = {"state": "emphatic" * headword.endswith("ܐ")}
    if category == "verb":
        yield singular | _VERB
    elif category == "adjective":
        yield singular | state
    elif category != "noun":
        yield {"category": category}
    else:
        # A person's entry does not say that it is a name, but English gives a name a capital.
        is_name = said.get("noun_type") == "proper" or entry.glosses[:1].isupper()
        if is_name or not (entry.glosses or state["state"]):
            yield {"category": category, "noun_type": "proper"}
        if not is_name:
            yield singular | state | {"noun_type": "common"}

"""A dictionary's headwords as analysed words, from which the analyzer derives their other forms."""

from collections.abc import Iterable, Iterator

from nuhara.corpus.dictionary.entry import Entry
from nuhara.morph.analysis import Analysis
from nuhara.morph.script import consonants

_VERB = {"conjugation": "peal", "aspect": "perfect", "person": "third"}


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

"""Tag dictionaries: for each word, the tags that it has been seen with."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from nuhara.corpus.records import spelling_of
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.examples import Sentence
from nuhara.morph.scheme import Scheme
from nuhara.study.preparation.sentence_selection import Phase, StudySentence

FULL_COVERAGE = 100


@dataclass
class TagDictionary:
    reached: float = 0.0
    """The per cent of the main sentences' words whose entry has all their gold tags."""
    entries: dict[str, dict[str, list[str]]] = field(default_factory=dict)

    def offer(self, form: str, name: str) -> list[str] | None:
        return self.entries.get(spelling_of(form), {}).get(name)


def build_dictionary(
    scheme: Scheme,
    items: Sequence[StudySentence],
    corpus: Sequence[Sentence],
    coverage: int,
    seed: int,
) -> TagDictionary:
    """Read training sentences in random order until the coverage is met, to the nearest word.

    Only full coverage draws on the gold answers, as only the level 100 does.
    """
    if scheme.target == "sentence":
        raise NuharaError(f"{scheme.title} tags no words. Remove the tag dictionaries.")
    gold: dict[str, list[set[tuple[str, str]]]] = {}
    for form, analysis in _words([item for item in items if item.phase is Phase.MAIN]):
        gold.setdefault(spelling_of(form), []).append(_tags(scheme, analysis))
    total = sum(map(len, gold.values()))
    wanted, covered = round(coverage * total / 100), 0
    tags: dict[str, set[tuple[str, str]]] = {spelling_of(form): set() for form, _ in _words(items)}
    for form, analysis in _sightings(items, corpus, coverage, seed):
        if (known := tags.get(key := spelling_of(form))) is None:
            continue
        grown = known | _tags(scheme, analysis)
        gained = sum(each <= grown and not each <= known for each in gold.get(key, ()))
        if covered + gained <= wanted:
            tags[key], covered = grown, covered + gained
        if covered == wanted and coverage < FULL_COVERAGE:
            break
    if covered < wanted - max(1, total // 200):
        raise NuharaError(
            f"A tag dictionary with {coverage} per cent coverage is not possible: this training "
            f"corpus covers from 0 to {100 * covered / total:.0f} per cent of the gold words. "
            "Choose a coverage in that range, or 100, which adds the gold tags."
        )
    dictionary = TagDictionary(100 * covered / total)
    for key, pairs in tags.items():
        for name, value in sorted(pairs):
            dictionary.entries.setdefault(key, {}).setdefault(name, []).append(value)
    return dictionary


def _sightings(
    items: Sequence[StudySentence], corpus: Sequence[Sentence], coverage: int, seed: int
) -> Iterator[tuple[str, Analysis]]:
    for sentence in random.Random(seed).sample(corpus, len(corpus)):
        yield from ((each.form, analysis) for each in sentence for analysis, _ in each.analyses)
    if coverage == FULL_COVERAGE:
        yield from _words(items)


def _words(items: Sequence[StudySentence]) -> Iterator[tuple[str, Analysis]]:
    """Those that have tags, which where spans are marked most words do not."""
    pairs = (pair for item in items for pair in zip(item.forms, item.gold, strict=True))
    return ((form, analysis) for form, analysis in pairs if analysis.pairs)


def _tags(scheme: Scheme, analysis: Analysis) -> set[tuple[str, str]]:
    return {(n, value) for n, value in analysis.pairs if n in scheme and scheme[n].kind == "choice"}

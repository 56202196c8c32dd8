"""A remote provider as an analyzer, a source of items and a receiver of finished work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from nuhara.corpus.providers.xml_rpc import ProviderError, call
from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.analyzer import Query, Ranking, Reading
from nuhara.morph.scheme import LENGTH, Scheme
from nuhara.morph.script import consonants

PROTOCOL = 1
SECONDS = 3.0
_SECONDS_A_WORD = 0.005


class ProviderItem(NamedTuple):
    id: str
    text: str


@dataclass(frozen=True)
class Provider:
    """Making one contacts nobody."""

    address: str
    scheme: Scheme
    seconds: float = SECONDS

    @property
    def name(self) -> str:
        return f"provider {self.address}"

    def greet(self) -> None:
        """Make sure that it speaks this protocol and serves this task."""
        answer = self._call("describe")
        self._expect(isinstance(answer, dict), "describe", "a struct")
        self._expect(answer.get("protocol") == PROTOCOL, "describe", f"protocol {PROTOCOL}")
        if answer.get("scheme") != self.scheme.name:
            what = f"serves {answer.get('scheme')!r}, and this project is for {self.scheme.name!r}"
            raise ProviderError(self.address, what, "Choose another provider.")

    def next_item(self, annotator: str) -> ProviderItem | None:
        answer = self._call("next_item", annotator)
        if answer == {}:
            return None
        is_item = isinstance(answer, dict) and all(
            isinstance(answer.get(k), str) for k in ProviderItem._fields
        )
        self._expect(is_item, "next_item", "a struct with the strings id and text, or an empty one")
        return ProviderItem(answer["id"], answer["text"])

    def finish(
        self, annotator: str, item_id: str, words: Sequence[str], analyses: Sequence[Analysis]
    ) -> None:
        self._call("finish", annotator, item_id, list(words), [each.as_dict() for each in analyses])

    def analyse(self, queries: Sequence[Query], limit: int = 1) -> list[list[Ranking]]:
        fixed = [[dict(c) for c in q.constraints] or [{} for _ in q.words] for q in queries]
        sentences = [
            {"words": list(query.words), "constraints": constraints}
            for query, constraints in zip(queries, fixed, strict=True)
        ]
        extra = _SECONDS_A_WORD * sum(map(len, fixed))
        answer = self._list(
            self._call("analyse", sentences, limit, extra=extra), len(queries), "sentence"
        )
        return [
            [
                self._ranking(readings, query.words[at:], constraints[at])[:limit]
                for at, readings in enumerate(self._list(rankings, len(constraints), "word"))
            ]
            for query, constraints, rankings in zip(queries, fixed, answer, strict=True)
        ]

    def _ranking(self, readings: Any, rest: Sequence[str], fixed: Constraints) -> list[Reading]:
        self._expect(isinstance(readings, list), "analyse", "an array of readings for each word")
        ranking = [self._reading(each, rest) for each in readings]
        # A provider that ignores a person's choice must not undo it.
        meeting = [each for each in ranking if each.analysis.meets(fixed)]
        return meeting or [Reading(each.analysis.replace(fixed), 0.0) for each in ranking[:1]]

    def _reading(self, reading: Any, rest: Sequence[str]) -> Reading:
        is_struct = isinstance(reading, dict) and isinstance(reading.get("values"), dict)
        self._expect(is_struct, "analyse", "readings that are structs with values and probability")
        probability, values = reading.get("probability"), reading["values"]
        is_share = isinstance(probability, int | float) and 0 <= probability <= 1
        self._expect(is_share, "analyse", "a probability from 0 to 1")
        self._check_values(values, rest)
        return Reading(Analysis.of(values), float(probability))

    def _check_values(self, values: Mapping[str, Any], rest: Sequence[str]) -> None:
        scheme = self.scheme
        for name, value in values.items():
            is_known = isinstance(value, str)
            if is_known and name == LENGTH and scheme.target == "span":
                is_known = value in map(str, range(1, len(rest) + 1))
            elif is_known:
                listed = scheme[name].values if name in scheme else ()
                is_known = name in scheme and (not listed or not value or value in listed)
            self._expect(is_known, "analyse", f"the scheme's values, not {name} = {value!r:.60}")
        if spelt := "".join(values.get(name, "") for name in scheme.segments):
            word = consonants(rest[0]) or rest[0]
            self._expect(spelt == word, "analyse", f"segments that spell {word}")

    def _list(self, answer: Any, length: int, thing: str) -> list[Any]:
        is_right = isinstance(answer, list) and len(answer) == length
        self._expect(is_right, "analyse", f"an array with one entry for each {thing}")
        return list(answer)

    def _expect(self, holds: bool, method: str, wanted: str) -> None:
        if not holds:
            raise ProviderError(self.address, f"answered {method} wrongly: it must give {wanted}")

    def _call(self, method: str, *arguments: Any, extra: float = 0.0) -> Any:
        return call(self.address, method, *arguments, seconds=round(self.seconds + extra, 1))

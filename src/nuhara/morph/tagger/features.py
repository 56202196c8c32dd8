"""What the tagger sees of a word in its sentence, or of a whole sentence. For any language.

A feature is its template's name, a space and a value. A name's meaning never changes.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

_EDGE = "¶"


def word_features(words: Sequence[str]) -> list[list[str]]:
    padded = [_EDGE, _EDGE, *words, _EDGE, _EDGE]
    plain = [word.casefold() for word in padded]
    return [
        [
            *_own(padded[at]),
            *(f"word{offset:+} {plain[at + offset]}" for offset in (-2, -1, 1, 2)),
            *(f"shape{offset:+} {_shape(padded[at + offset])}" for offset in (-1, 1)),
            *(f"end{offset:+} {plain[at + offset][-3:]}" for offset in (-1, 1)),
            f"first {at == 2} {_shape(padded[at])}",
        ]
        for at in range(2, len(words) + 2)
    ]


def sentence_features(words: Sequence[str]) -> list[str]:
    plain = [word.casefold() for word in words]
    stems = (f"start {word[:5]}" for word in plain)
    pairs = (f"pair {first} {second}" for first, second in pairwise(plain))
    return list(dict.fromkeys([*(f"word {word}" for word in plain), *stems, *pairs]))


def after_state(state: int) -> str:
    return f"after {state}"


def unknown_templates(features: Iterable[str], *, whole: bool) -> list[str]:
    """Those that the features have and this program lacks, for words or for a `whole` sentence."""
    words = ["a", "b"]
    given = [*(sentence_features(words) if whole else word_features(words)[0]), after_state(0)]
    wanted, known = ({each.partition(" ")[0] for each in some} for some in (features, given))
    return sorted(wanted - known)


@lru_cache(maxsize=1 << 15)
def _own(word: str) -> tuple[str, ...]:
    plain = word.casefold()
    ends = (f"end{size} {plain[-size:]}" for size in (1, 2, 3, 4))
    starts = (f"start{size} {plain[:size]}" for size in (1, 2, 3))
    return (f"word {plain}", f"written {word}", f"shape {_shape(word)}", *ends, *starts)


@lru_cache(maxsize=1 << 15)
def _shape(word: str) -> str:
    kinds = (
        "A" if c.isupper() else "a" if c.isalpha() else "9" if c.isdigit() else c for c in word
    )
    return "".join(kind for kind, _ in groupby(kinds))

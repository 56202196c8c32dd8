"""What a model's weights stand for. Each model keeps its own, whatever new ones are given.

Everything is named, and a name's meaning never changes: give a changed feature a new name.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

_WIDEST, _STRONGEST = 1024, 10


class WordTemplate(NamedTuple):
    """Views of an option, and cues from the words around it."""

    views: str
    cues: tuple[str, ...]
    salt: int


class PairTemplate(NamedTuple):
    """Views of a word's option, and of its partner's."""

    left: str
    right: str
    left_salt: int
    right_salt: int


class Leaning(NamedTuple):
    """What is added to the score of every option that has a value, besides what was learnt."""

    field: str
    value: str
    nats: float


@dataclass(frozen=True)
class FeatureSet:
    word_inputs: tuple[str, ...]
    """In the order of the word scorer's rows."""
    word_features: tuple[str, ...]
    word_hidden: int
    cue_salts: Mapping[str, int]
    among_words: tuple[WordTemplate, ...]
    between_options: Mapping[str, tuple[PairTemplate, ...]]
    """By the kind of link."""
    network_width: int
    network_hidden: int
    network_layers: tuple[tuple[int, ...], ...]
    """The offsets of the words that each layer reads."""
    finds_names: bool = False
    """Whether an unfamiliar word that recurs as a name does is read as one."""
    leanings: tuple[Leaning, ...] = ()

    def __post_init__(self) -> None:
        window = sum(map(len, self.network_layers))
        if max(self.word_hidden, self.network_width, self.network_hidden, window) > _WIDEST:
            raise ValueError("too wide")
        if not all(abs(each.nats) < _STRONGEST for each in self.leanings):
            raise ValueError("too strong")

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "FeatureSet":
        """From the JSON of its fields."""
        return cls(
            tuple(map(str, stored["word_inputs"])),
            tuple(map(str, stored["word_features"])),
            stored["word_hidden"],
            dict(stored["cue_salts"]),
            tuple(
                WordTemplate(str(views), tuple(cues), salt)
                for views, cues, salt in stored["among_words"]
            ),
            {
                link: tuple(PairTemplate(str(a), str(b), *salts) for a, b, *salts in templates)
                for link, templates in dict(stored["between_options"]).items()
            },
            stored["network_width"],
            stored["network_hidden"],
            tuple(map(tuple, stored["network_layers"])),
            bool(stored.get("finds_names")),
            tuple(Leaning(str(a), str(b), float(c)) for a, b, c in stored.get("leanings", ())),
        )

"""The choices that a plan is made of."""

from enum import StrEnum


class Strategy(StrEnum):
    ORDER = "order"
    RANDOM = "random"
    LONGEST = "longest"
    QBU = "qbu"
    NQBU = "nqbu"
    QBC = "qbc"
    EBPB = "ebpb"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def needs_model(self) -> bool:
        return self not in (Strategy.ORDER, Strategy.RANDOM, Strategy.LONGEST)


class Pay(StrEnum):
    WORD = "word"
    SENTENCE = "sentence"
    HOUR = "hour"


class Unit(StrEnum):
    SENTENCE = "sentence"
    DOUBTS = "doubts"
    WORD = "word"

    @property
    def label(self) -> str:
        return _UNIT_LABELS[self]


_UNIT_LABELS = {
    Unit.SENTENCE: "a whole sentence",
    Unit.DOUBTS: "a sentence's doubtful words",
    Unit.WORD: "one word in its context",
}
_LABELS = {
    Strategy.ORDER: "Text order",
    Strategy.RANDOM: "Random",
    Strategy.LONGEST: "Longest sentence",
    Strategy.QBU: "Uncertainty (QBU)",
    Strategy.NQBU: "Uncertainty per word (NQBU)",
    Strategy.QBC: "Committee (QBC)",
    Strategy.EBPB: "Benefit per cost (EBPB)",
}

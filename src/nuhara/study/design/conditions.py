"""The conditions of a study: crossing factors into them, and choosing among them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from nuhara.corpus.worksheet.options import THESIS, Options, Propagation
from nuhara.errors import NuharaError
from nuhara.study.timing_table import AIDS
from nuhara.study.timing_table import ConditionLabel as Condition

__all__ = ["Condition"]

GOLD_LEVEL = 100
PUBLISHED_LEVELS = (None, 25, 36, 47, 58, 68, 79, 90, GOLD_LEVEL)
UNAIDED = Condition()
OFF, ON, BOTH = (False,), (True,), (False, True)
_NEED_SUGGESTIONS = ("ranked", "confidence", "learning")


def parse_condition(text: str) -> Condition:
    with suppress(ValueError):
        if not (condition := Condition.parse(text)).everyday:
            return condition
    raise NuharaError(
        f"{text!r} is not a condition. Write none or a level from 1 to 100, then any of +cp, "
        "+ranked, +confidence, +gloss, +root, +learning, +vowels and +dict60. Only a level can "
        "take +cp."
    )


def cross(
    levels: Iterable[int | None],
    propagation: Sequence[bool] = BOTH,
    aids: Mapping[str, Sequence[bool]] | None = None,
    dictionaries: Sequence[int | None] = (None,),
) -> tuple[Condition, ...]:
    """Every combination that makes a difference to a participant."""
    settings = [(aids or {}).get(aid, OFF) for aid in AIDS]
    crossed = (
        Condition(
            level,
            propagates,
            tuple(aid for aid, on in zip(AIDS, switches, strict=True) if on),
            dictionary=dictionary,
        )
        for level, propagates, switches, dictionary in product(
            levels, propagation, product(*settings), dictionaries
        )
    )
    return tuple(dict.fromkeys(map(effective, crossed)))


def effective(condition: Condition) -> Condition:
    """Without the switches that do nothing where there is no model."""
    if has_model(condition):
        return condition
    idle = _NEED_SUGGESTIONS if condition.level is None else ("learning",)
    aids = tuple(aid for aid in condition.aids if aid not in idle)
    return replace(condition, propagation=False, aids=aids)


def has_model(condition: Condition) -> bool:
    return condition.level not in (None, GOLD_LEVEL)


def practice_conditions(conditions: Sequence[Condition], count: int) -> list[Condition]:
    """First no suggestions, then middling ones in each of the study's interfaces in turn."""
    by_interface: dict[Condition, list[Condition]] = {}
    for condition in sorted(filter(has_model, conditions)) or sorted(conditions):
        interface = replace(condition, level=None, propagation=False)
        by_interface.setdefault(interface, []).append(condition)
    middling = []
    for same in by_interface.values():
        pool = [each for each in same if each.propagation] or same
        middling.append(pool[len(pool) // 2])
    return [UNAIDED, *(middling * count)][:count]


def best_condition(conditions: Sequence[Condition]) -> Condition:
    """The most help short of the gold answers, which in the published design is `90+cp`."""
    return max(filter(has_model, conditions), default=min(conditions))


def lens_options(condition: Condition) -> Options:
    return replace(
        THESIS,
        suggestions=condition.level is not None,
        propagation=Propagation.LINKS if condition.propagation else Propagation.OFF,
        ranked="ranked" in condition.aids,
        confidence="confidence" in condition.aids,
        glosses="gloss" in condition.aids,
        vowels="vowels" in condition.aids,
        root="root" in condition.aids,
        learning="learning" in condition.aids,
    )

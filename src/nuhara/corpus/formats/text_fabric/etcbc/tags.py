"""What an ETCBC word's tags say in this scheme. Where the schemes differ, they say nothing."""

from collections.abc import Mapping
from functools import cache
from typing import TypeAlias

from nuhara.corpus.formats.text_fabric.etcbc.words import EtcbcWord, Slot
from nuhara.morph.analysis import Analysis
from nuhara.morph.paradigms.cells import PASSIVE_OF

Allowed: TypeAlias = Mapping[str, tuple[str, ...]]
"""For some fields, the values that agree with the ETCBC's, the likeliest first."""

# The ETCBC counts four radicals, whatever their origin, as a pael.
_ACTIVE = {"pe": ("peal",), "pa": ("pael", *PASSIVE_OF), "af": ("aphel",)}
_WITH_TAW = {
    "pe": ("ethpeal",),
    "pa": ("ethpael", *PASSIVE_OF.values(), "ethpali", "ethpaual"),
    "af": ("ettaphal",),
}
_CAUSATIVES = {"C": "shaphel", "S": "saphel"}
_ASPECTS = {
    "pf": "perfect",
    "ipf": "imperfect",
    "imp": "imperative",
    "inf": "infinitive",
    "ptc": "participle",
}
_NUMBERS = {"sg": ("singular",), "pl": ("plural",)}
_GENDERS = {"m": ("masculine", "common"), "f": ("feminine", "common")}
_STATES = {"emph": ("emphatic", ""), "abs": ("absolute", ""), "cst": ("construct", "absolute", "")}
_FUNCTION_SETS = ("card", "ppre", "nmex")


def is_content_word(slot: Slot) -> bool:
    """A noun, adjective or verb in both schemes."""
    return slot.sp in ("subs", "adjv", "verb") and slot.ls not in _FUNCTION_SETS


def is_finite(slot: Slot) -> bool:
    return slot.vt in ("pf", "ipf", "imp")


def is_nominal_participle(word: EtcbcWord) -> bool:
    """This scheme gives such a participle a headword of its own."""
    main = word.main
    return main is not None and main.vt == "ptc" and (main.st == "emph" or word.suffix is not None)


def agrees(analysis: Analysis, allowed: Allowed) -> bool:
    return all(analysis[name] in values for name, values in allowed.items())


@cache
def allowed_values(word: EtcbcWord) -> Allowed:
    if (main := word.main) is None:
        return {}
    allowed: dict[str, tuple[str, ...]]
    if main.sp == "verb" and not is_nominal_participle(word):
        allowed = _verb(main)
    elif is_content_word(main):
        allowed = _nominal(main, word.suffix is not None)
    else:
        allowed = _function_word(main)
    if suffix := word.suffix:
        allowed |= {f"suffix_{name}": values for name, values in _agreement(suffix).items()}
    else:
        allowed["suffix_kind"] = ("", "contraction")
    return allowed


def suffix_tags(word: EtcbcWord) -> dict[str, str]:
    allowed = allowed_values(word)
    if word.suffix is None:
        return {}
    said = {name: values[0] for name, values in allowed.items() if name.startswith("suffix_")}
    return {"suffix_kind": "suffix", "suffix_gender": "common", **said}


def _verb(slot: Slot) -> dict[str, tuple[str, ...]]:
    is_participle = slot.vt == "ptc"
    has_taw = bool(slot.g_pfx) if is_participle else slot.vo == "pas"
    conjugations = (_WITH_TAW if has_taw else _ACTIVE)[slot.vs]
    for letter, active in _CAUSATIVES.items():
        if slot.vs == "af" and letter in slot.g_pfx + slot.g_vbs:
            conjugations = (PASSIVE_OF[active] if has_taw else active,)
    allowed = {
        "category": ("verb",),
        "conjugation": conjugations,
        "aspect": (_ASPECTS[slot.vt],),
        **_agreement(slot),
    }
    if is_participle:
        allowed["participle_type"] = ("passive" if slot.vo == "pas" and not has_taw else "active",)
        allowed["state"] = ("construct",) if slot.st == "cst" else ("",)
    if slot.vt not in ("pf", "ipf"):
        allowed.pop("person", None)
    return allowed


def _nominal(slot: Slot, has_suffix: bool) -> dict[str, tuple[str, ...]]:
    if slot.ls == "prop":
        return {"category": ("noun",)}
    allowed: dict[str, tuple[str, ...]] = {"aspect": ("",), "noun_type": ("common", "")}
    if slot.nu in _NUMBERS:
        allowed["number"] = (*_NUMBERS[slot.nu], "")
    if slot.st in _STATES and not has_suffix:
        allowed["state"] = _STATES[slot.st]
    if slot.sp != "subs" and slot.gn in _GENDERS:
        allowed["gender"] = _GENDERS[slot.gn]
    return allowed


def _function_word(slot: Slot) -> dict[str, tuple[str, ...]]:
    if slot.sp == "pron":
        return {"category": ("pronoun",)}
    if slot.ls == "card":
        return {"category": ("numeral",)}
    return {"category": ("particle", "adverb", "noun", "adjective", "idiom")}


def _agreement(slot: Slot) -> dict[str, tuple[str, ...]]:
    person = (slot.ps,) if slot.ps in ("first", "second", "third") else None
    values = {"person": person, "number": _NUMBERS.get(slot.nu), "gender": _GENDERS.get(slot.gn)}
    return {name: value for name, value in values.items() if value}

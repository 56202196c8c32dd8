"""Where scribes put the single dots that tell homographs apart, according to the grammars."""

from functools import lru_cache

from nuhara.morph.engine.lexicon.lexicon import STEM_FIELDS, Suffix, Tag

_SHE_DID = ("perfect", "third", "feminine", "singular")
_ACTIVE = ("pael", "aphel")


@lru_cache(maxsize=1 << 12)
def chances_for_tag(values: Tag) -> tuple[float, float, float]:
    """The rough chance of a dot above, of one below, and of the feminine dot."""
    tag = dict(zip(STEM_FIELDS, values, strict=True))
    aspect, simple = tag["aspect"], tag["conjugation"] == "peal"
    # The table files ܗܽܘ "he" under demonstratives, apart from ܗܰܘ "that" only by having a person.
    if tag["demonstrative"] == "far":
        return (0.001, 0.4, 0) if tag["person"] else (0.85, 0.001, 0)
    if tag["pronoun_type"] == "personal":
        return 0.001, 0.05, 0
    if not aspect:
        return 0, 0, 0
    if aspect == "participle":
        active = tag["participle_type"] == "active"
        return (0.55 if simple else 0.2, 0.001, 0) if active else (0.05, 0.1, 0)
    if (tag["person"], tag["number"]) == ("first", "singular"):
        return 0.45, 0.03, 0
    she = (aspect, tag["person"], tag["gender"], tag["number"]) == _SHE_DID
    if simple:
        return 0.02, 0.5 if aspect == "perfect" else 0.25, 0.3 * she
    return (0.25, 0.1, 0.3 * she) if tag["conjugation"] in _ACTIVE else (0.08, 0.2, 0.3 * she)


def takes_feminine_dot(suffix: Suffix) -> bool:
    return suffix[0].endswith("ܗ") and "feminine" in suffix

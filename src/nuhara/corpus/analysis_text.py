"""Analyses, and the differences between them, in a line of words."""

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.scheme import Scheme


def isolated(text: str) -> str:
    """Syriac that keeps its own direction within an English line, and leaves the line's alone."""
    return f"\u2068{text}\u2069" if text and not text.isascii() else text


def shown(value: str) -> str:
    return isolated(value) or "none"


def segmentation(scheme: Scheme, values: Analysis) -> str:
    return isolated(" + ".join(filter(None, (values[name] for name in scheme.segments))))


def headword(scheme: Scheme, analysis: Analysis) -> str:
    typed = (analysis[each.name] for each in scheme.fields if each.kind == "text")
    return isolated(next(filter(None, typed), ""))


def describe(scheme: Scheme, analysis: Analysis) -> str:
    tags = scheme.describe_tags(analysis, short=True) or scheme.describe_tags(analysis)
    return "  ".join(
        filter(None, [segmentation(scheme, analysis), tags, headword(scheme, analysis)])
    )


def differences(scheme: Scheme, old: Analysis, new: Analysis) -> Constraints:
    """The new values that are not the old. The segments change together."""
    names = {name for name in scheme.columns if old[name] != new[name]}
    if not names.isdisjoint(scheme.segments):
        names.update(scheme.segments)
    return {each.name: new[each.name] for each in scheme.fields if each.name in names}


def describe_change(scheme: Scheme, old: Analysis, new: Analysis) -> str:
    names = differences(scheme, old, new)
    parts = [
        f"{scheme[name].label.lower()} {shown(old[name])} → {shown(new[name])}"
        for name in names
        if name not in scheme.segments
    ]
    if any(name in scheme.segments for name in names):
        parts.insert(0, f"{segmentation(scheme, old) or 'none'} → {segmentation(scheme, new)}")
    return ", ".join(parts)


def contrast(scheme: Scheme, old: Analysis, new: Analysis) -> str:
    """More briefly: only the values that differ, without their fields' names."""
    names = differences(scheme, old, new)
    sides = (Analysis.of({name: each[name] for name in names}) for each in (old, new))
    return "  →  ".join(describe(scheme, side) or "none" for side in sides)

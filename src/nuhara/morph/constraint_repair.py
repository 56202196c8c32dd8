"""Change an analysis so that it meets constraints, and change as little else as makes sense."""

from collections.abc import Iterable

from nuhara.morph.analysis import Analysis, Constraints
from nuhara.morph.scheme_file import syriac_scheme

SEGMENTS = ("prefix", "stem", "suffix")


def plain_guess(letters: str) -> Analysis:
    """What to say of a word when nothing at all is known."""
    noun = {"category": "noun", "noun_type": "common", "state": "emphatic", "number": "singular"}
    return Analysis.of(
        {"stem": letters, "headword": letters, "root": letters, "gender": "masculine", **noun}
    )


def allowed_cuts(letters: str, constraints: Constraints) -> list[tuple[int, int]]:
    """Each start and end of the stem that the fixed segments permit."""
    prefix, stem, suffix = (constraints.get(name) for name in SEGMENTS)
    size = len(letters)
    starts: Iterable[int] = range(size + 1) if prefix is None else [len(prefix)]
    if not letters.startswith(prefix or "") or not letters.endswith(suffix or ""):
        return []
    if stem is not None:
        cuts = [(start, start + len(stem)) for start in starts if letters.startswith(stem, start)]
        return [cut for cut in cuts if suffix is None or cut[1] == size - len(suffix)]
    ends: Iterable[int] = range(size + 1) if suffix is None else [size - len(suffix)]
    cuts = [(start, end) for start in starts for end in ends if start <= end]
    return [cut for cut in cuts if cut[0] < cut[1]] or cuts


def conform(analysis: Analysis, letters: str, constraints: Constraints) -> Analysis:
    """The analysis with the fixed fields put in, and the segments and tags mended around them."""
    if analysis.meets(constraints):
        return analysis
    bent = analysis.replace({**_segments(analysis, letters, constraints), **constraints})
    for field in syriac_scheme().fields:
        if field.kind != "choice" or field.name in constraints:
            continue
        cleared = {field.name: ""}
        applied = field.applies_to(analysis.replace(cleared))
        applies = field.applies_to(bent.replace(cleared))
        if applies and not applied and not bent[field.name]:
            bent = bent.replace({field.name: _USUAL.get(field.name, field.values[0])})
        elif not applies and (applied or bent["category"] != analysis["category"]):
            bent = bent.replace(cleared)
    return bent


_USUAL = {"person": "third", "suffix_person": "third"}


def _segments(analysis: Analysis, letters: str, constraints: Constraints) -> dict[str, str]:
    was = len(analysis["prefix"]), len(letters) - len(analysis["suffix"])
    cuts = allowed_cuts(letters, constraints)
    if not cuts:
        return {}
    start, end = min(cuts, key=lambda cut: abs(cut[0] - was[0]) + abs(cut[1] - was[1]))
    return {"prefix": letters[:start], "stem": letters[start:end], "suffix": letters[end:]}

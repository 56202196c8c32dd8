"""Forms that texts seldom have, made from common ones whose vowels they share."""

from collections.abc import Iterator

from nuhara.morph.paradigms.cells import tags_of
from nuhara.morph.tradition import Tradition
from nuhara.morph.vowels.features import Form
from nuhara.morph.vowels.signs import LONG_E, NONE, A, E, O, U


def related_forms(form: Form, sets: tuple[int, ...]) -> Iterator[tuple[Form, tuple[int, ...]]]:
    """The perfect's other persons from "he", and the construct plural from the emphatic."""
    analysis = form.analysis
    if analysis["prefix"] or analysis["suffix"] or any(each & each - 1 for each in sets):
        return

    def made(
        code: str, kept: int, ending: str, vowels: tuple[int, ...]
    ) -> tuple[Form, tuple[int, ...]]:
        letters = form.letters[:kept] + ending
        other = Form(letters, analysis.replace(tags_of(code) | {"stem": letters}), form.tradition)
        return other, (*sets[: len(letters) - len(vowels)], *(1 << each for each in vowels))

    size = len(form.letters)
    e, u = (LONG_E, O) if form.tradition == Tradition.EASTERN else (E, U)
    if analysis.meets(tags_of("3ms") | {"aspect": "perfect"}) and form.letters[-1] not in "ܐܝܬܢ":
        yield made("3mp", size, "ܘ", (NONE,))
        yield made("3fp", size, "ܝ", (NONE,))
        yield made("2fs", size, "ܬܝ", (NONE, NONE))
        yield made("2fp", size, "ܬܝܢ", (e, NONE, NONE))
        yield made("2mp", size, "ܬܘܢ", (u, NONE, NONE))
    elif analysis.meets(tags_of("Ep")) and form.letters.endswith("ܐ") and size > 2:
        if sets[-2] == 1 << e:
            yield made("Cp", size - 1, "ܝ", (A, NONE))
        elif form.letters.endswith("ܬܐ"):
            yield made("Cp", size - 1, "", (NONE,))

"""The endings of verbs, cut and tagged as the analysed New Testament has them.

A `weak` series follows a base that has lost its final alaph or yudh.
"""

from collections.abc import Iterator

from nuhara.morph.paradigms.cells import SHARED_SUFFIXES, Cell, Suffixes, linked, plain, suffixed

_OBJECTS = {**SHARED_SUFFIXES, "1cs": "ܢܝ"}
_AFTER_A = {**_OBJECTS, "3ms": "ܝܗܝ"}
_AFTER_I = {**_OBJECTS, "3ms": "ܘܗܝ"}
_AFTER_U = {**linked("ܘ", _OBJECTS), "3ms": "ܘܗܝ"}
_WITH_YUDH = {**linked("ܝ", _OBJECTS), "3ms": "ܝܗܝ"}
_THIRD_WITH_YUDH = {"3ms": "ܝܗܝ", "3fs": "ܝܗ"}
_ON_IMPERFECT = {"3ms": "ܝܘܗܝ", "3fs": "ܝܗ"}
_ON_INFINITIVE_IN_U = {**_OBJECTS, "1cs": "ܝ"}

# Who does it, by preformative: with no ending, and with each of the two plural endings.
_SUBJECTS = {
    "ܢ": (("3ms", "1cp"), "3mp", "3fp"),
    "ܬ": (("3fs", "2ms"), "2mp", "2fp"),
    "ܐ": (("1cs",), "", ""),
}


def _objects(code: str, ending: str, suffixes: Suffixes) -> Iterator[Cell]:
    """A first or second person never takes itself as a suffix. Imperatives are second."""
    own = code[0] if code[0].isdigit() else "2"
    others = {
        person: letters
        for person, letters in suffixes.items()
        if not (person[0] == own and own != "3")
    }
    return suffixed(code, ending, others)


def _perfect_after_third(link: str) -> Iterator[Cell]:
    """The first and second persons, which differ between verbs only by a linking yudh."""
    yield from plain("1cs", link + "ܬ")
    yield from plain("2ms", link + "ܬ")
    yield from plain("2fs", link + "ܬܝ")
    yield from plain("2mp", link + "ܬܘܢ")
    yield from plain("2fp", link + "ܬܝܢ")
    yield from plain("1cp", link + "ܢ", link + "ܢܢ")
    yield from _objects("1cs", link + "ܬ", _OBJECTS)
    yield from _objects("2ms", link + "ܬ", _OBJECTS | _THIRD_WITH_YUDH)
    yield from _objects("2fs", link + "ܬܝ", _AFTER_I)
    yield from _objects("2mp", link + "ܬ", linked("ܘܢ", _AFTER_A))
    yield from _objects("2fp", link + "ܬܝܢ", _AFTER_A)
    yield from _objects("1cp", link + "ܢ", _AFTER_A)
    yield from _objects("1cp", link, {"2ms": "ܢܟ"})


def _perfect() -> Iterator[Cell]:
    yield from plain("3ms", "")
    yield from plain("3fs", "ܬ")
    yield from plain("3mp", "ܘ", "ܘܢ", "")
    yield from plain("3fp", "", "ܝ", "ܝܢ")
    yield from _objects("3ms", "", _OBJECTS)
    yield from _objects("3fs", "ܬ", _OBJECTS)
    yield from _objects("3mp", "", _AFTER_U)
    yield from _objects("3mp", "", linked("ܘܢ", {"3ms": "ܝܗܝ", "3fs": "ܗ"}))
    yield from _objects("3fp", "", {"3ms": "ܝܗܝ"})
    yield from _perfect_after_third("")


def _weak_perfect() -> Iterator[Cell]:
    yield from plain("3ms", "ܝ")
    yield from plain("3fs", "ܝܬ")
    yield from plain("3mp", "ܝܘ")
    yield from plain("3fp", "ܝ", "ܝܝ", "ܝܝܢ")
    yield from _objects("3ms", "ܝ", _OBJECTS)
    yield from _objects("3fs", "ܝܬ", _OBJECTS)
    yield from _objects("3mp", "ܝ", _AFTER_U)
    yield from _objects("3fp", "ܝ", _AFTER_A)
    yield from _perfect_after_third("ܝ")


def _weak_peal_perfect() -> Iterator[Cell]:
    yield from _weak_perfect()
    yield from plain("3ms", "ܐ")
    yield from plain("3fs", "ܬ")
    yield from plain("3mp", "ܘ", "ܐܘܢ")
    yield from _objects("3ms", "ܝ", {"3ms": "ܗܝ"})
    yield from _objects("3ms", "", {name: _OBJECTS[name] for name in _OBJECTS if name != "3ms"})
    yield from _objects("3fs", "ܬ", _OBJECTS)
    yield from _objects("3mp", "ܐ", _AFTER_U)
    yield from _objects("3mp", "", _AFTER_U)


def _imperative() -> Iterator[Cell]:
    yield from plain("ms", "")
    yield from plain("fs", "ܝ")
    yield from plain("mp", "ܘ", "ܘܢ")
    yield from plain("fp", "", "ܝ", "ܝܢ")
    yield from _imperative_objects()


def _imperative_objects() -> Iterator[Cell]:
    yield from _objects("ms", "", _WITH_YUDH)
    yield from _objects("fs", "ܝ", _AFTER_I)
    yield from _objects("mp", "", _AFTER_U)
    yield from _objects("mp", "", linked("ܘܢ", _AFTER_A))


def _weak_imperative() -> Iterator[Cell]:
    yield from plain("ms", "ܝ", "ܐ")
    yield from plain("fs", "ܝ")
    yield from plain("mp", "ܘ", "ܐܘܢ")
    yield from plain("fp", "ܝܝܢ", "ܐܝܝܢ")
    yield from _objects("ms", "", _AFTER_A)
    yield from _objects("ms", "ܝ", {"3fs": "ܗ", "1cs": "ܢܝ", "1cp": "ܢ"})
    yield from _objects("fs", "ܐܝ", _AFTER_I)
    yield from _objects("mp", "ܐ", _AFTER_U)
    yield from _objects("mp", "", _AFTER_U)


def _bare_imperfect(preformative: str, ending: str = "") -> Iterator[Cell]:
    for code in _SUBJECTS[preformative][0]:
        yield from plain(code, ending)
    if preformative == "ܬ" and not ending:
        yield from plain("3fs", "ܝ")


def _imperfect_with_endings(preformative: str, link: str = "") -> Iterator[Cell]:
    bare, masculine, feminine = _SUBJECTS[preformative]
    for code in bare:
        if link:
            yield from _objects(code, "", linked(link, _OBJECTS) | _ON_IMPERFECT)
            yield from _objects(code, link, {"2mp": "ܟܘܢ"})
        else:
            yield from _objects(code, "", _OBJECTS | _ON_IMPERFECT)
            yield from _objects(code, "", {"3ms": "ܗ"})
    if masculine:
        yield from plain(masculine, "ܘܢ")
        yield from plain(feminine, link + "ܢ")
        yield from _objects(masculine, "", linked("ܘܢ", _AFTER_A))
        yield from _objects(masculine, "", {"3ms": "ܘܢܗ"})
        if preformative == "ܬ":
            yield from _objects(masculine, "ܘܢ", {"3ms": "ܝܗܝ", "3fs": "ܗ"})
        yield from _objects(feminine, link + "ܢ", _AFTER_A)
    if preformative == "ܬ":
        yield from plain("2fs", "ܝܢ")
        yield from _objects("2fs", "ܝܢ", _AFTER_A)
        yield from _objects("2ms", "", _WITH_YUDH)


def _imperfects() -> Iterator[tuple[str, list[Cell]]]:
    for letter in _SUBJECTS:
        bare, rest = list(_bare_imperfect(letter)), list(_imperfect_with_endings(letter))
        # The vowel of ܢܟܬܘܒ drops before every ending but the heavy suffixes.
        heavy = [cell for cell in rest if cell.suffix in ("ܟܘܢ", "ܟܝܢ") and not cell.ending]
        yield f"imperfect {letter}", bare + rest
        yield f"bare imperfect {letter}", bare + heavy
        weak = [*_bare_imperfect(letter, "ܐ"), *_imperfect_with_endings(letter, "ܝ")]
        yield f"weak imperfect {letter}", weak


def _infinitive(ending: str, before_suffix: str, suffixes: Suffixes) -> list[Cell]:
    return [*plain("", ending), *suffixed("", before_suffix, suffixes)]


def _participle(link: str, *masculine: str) -> Iterator[Cell]:
    """A participle has the person of its subject, which may be joined on as a contraction."""
    for person in "312":
        yield from plain(person + "ms", *masculine)
        yield from plain(person + "fs", link + "ܐ")
        yield from plain(person + "mp", "ܝܢ")
        yield from plain(person + "fp", link + "ܢ")
    yield from plain("Cms", masculine[0])
    yield from plain("Cmp", link + "ܝ")
    yield from plain("Cfs", link + "ܬ")
    for code, ending, subject, letters in (
        ("1ms", "", "1cs", "ܢܐ"),
        ("1ms", link and "ܐ", "1cs", "ܢܐ"),
        ("1ms", link, "1cs", "ܢܐ"),
        ("1fs", link + "ܐ", "1cs", "ܢܐ"),
        ("1fs", link, "1cs", "ܢܐ"),
        ("1mp", "ܝ", "1cp", "ܢܢ"),
        ("2ms", link + "ܬ", "2ms", ""),
        ("2fs", link + "ܬ", "2fs", "ܝ"),
        ("2mp", "ܝܬ", "2mp", "ܘܢ"),
    ):
        yield from suffixed(code, ending, {subject: letters}, "contraction")


def verb_series() -> dict[str, list[Cell]]:
    return {
        "perfect": list(_perfect()),
        "weak perfect": list(_weak_perfect()),
        "weak peal perfect": list(_weak_peal_perfect()),
        "imperative": list(_imperative()),
        "imperative with object": list(_imperative_objects()),
        "weak imperative": list(_weak_imperative()),
        **dict(_imperfects()),
        "peal infinitive": _infinitive("", "", _OBJECTS),
        "weak peal infinitive": _infinitive("ܐ", "ܝ", _OBJECTS),
        "infinitive": _infinitive("ܘ", "ܘܬ", _ON_INFINITIVE_IN_U),
        "weak infinitive": _infinitive("ܝܘ", "ܝܘܬ", _ON_INFINITIVE_IN_U),
        "participle": list(_participle("", "")),
        "weak participle": list(_participle("ܝ", "ܐ")),
        "weak passive participle": list(_participle("ܝ", "ܝ", "ܐ")),
    }

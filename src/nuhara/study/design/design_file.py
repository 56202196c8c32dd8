"""A design as one TOML file, and the default texts and surveys."""

import os
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import tomli_w

from nuhara.corpus.formats.errors import reading
from nuhara.corpus.store.server.address import is_server_url
from nuhara.errors import NuharaError
from nuhara.files import replacing
from nuhara.morph.scheme import Scheme
from nuhara.resources import RESOURCES
from nuhara.study.design.conditions import Condition, parse_condition
from nuhara.study.design.counterbalancing import Order
from nuhara.study.design.design import (
    AT_RANDOM,
    MOST_IDLE_SECONDS,
    MOST_MISTAKES,
    MOST_PRACTICE,
    MOST_SENTENCES,
    MOST_WORDS,
    TEXTS,
    Design,
    Selection,
)
from nuhara.study.design.locations import Location, locate, name_of
from nuhara.study.design.surveys import ENTRANCE, EXIT, Question, QuestionKind
from nuhara.toml_reader import Section, parse_toml

FORMAT = 2
CONTENT = RESOURCES / "study"
_LARGEST_BYTES = 1_000_000
_TOP = ("title", "seed", "scheme", "sentences", "conditions", "rules", "texts")
_FILES = ("gold", "training", "glossary")
_SENTENCES = (*_FILES, "selection", "practice", "main", "extra", "longest", "context_words")
_QUESTION = [each.name for each in fields(Question)]


def read_design(path: Path) -> Design:
    """Files that the design names are found from its own folder."""
    with reading(path):
        if path.stat().st_size > _LARGEST_BYTES:
            raise NuharaError(f"{path.name} is over 1 MB, too large for a design. Check the name.")
        source = path.read_text(encoding="utf-8-sig")
    if not source.strip():
        raise NuharaError(f"{path.name} is empty. Save the design again.")
    return parse_design(source, path.name, path.parent)


def write_design(design: Design, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(design_source(design, path.parent), encoding="utf-8")


def parse_design(source: str, name: str = "The design", folder: Path = Path()) -> Design:
    usual = Design()
    top = parse_toml(source, name, (*_TOP, ENTRANCE, EXIT), FORMAT)
    # A file that names no format is of the first, whose default was the first sentences.
    selection = Selection.FIRST if top.count("format", 1, 1, FORMAT) == 1 else usual.selection
    sentences = top.section("sentences", _SENTENCES)
    conditions = top.section("conditions", ("main", "extra", "order"))
    rules = top.section("rules", ("words_with_mistakes", "idle_seconds"))
    texts = top.section("texts", TEXTS)
    scheme = top.get("scheme", "")
    design = Design(
        title=top.get("title", usual.title),
        seed=top.get("seed", usual.seed),
        scheme=_scheme(scheme, folder),
        gold=locate(sentences.get("gold", ""), folder) if "gold" in sentences else None,
        training=tuple(locate(each, folder) for each in sentences.texts("training")),
        glossary=folder / sentences.get("glossary", "") if "glossary" in sentences else None,
        selection=Selection(sentences.one_of("selection", selection.value, list(Selection))),
        practice=sentences.count("practice", usual.practice, 0, MOST_PRACTICE),
        main=sentences.count("main", usual.main, 1, MOST_SENTENCES),
        extra=sentences.count("extra", usual.extra, 0, MOST_SENTENCES),
        longest=sentences.count("longest", usual.longest, 0, MOST_WORDS),
        context_words=sentences.count("context_words", usual.context_words, 0, MOST_WORDS),
        conditions=_conditions(conditions, "main") if "main" in conditions else usual.conditions,
        order=Order(conditions.one_of("order", "latin", list(Order))),
        words_with_mistakes=rules.count(
            "words_with_mistakes", usual.words_with_mistakes, 0, MOST_MISTAKES
        ),
        idle_seconds=rules.count("idle_seconds", usual.idle_seconds, 1, MOST_IDLE_SECONDS),
        texts={key: texts.get(key, "") for key in TEXTS if key in texts},
        surveys={
            key: tuple(map(_question, top.sections(key, _QUESTION)))
            for key in (ENTRANCE, EXIT)
            if key in top
        },
    )
    design = _with_extras(design, conditions)
    design.check(name)
    return design


def design_source(design: Design, folder: Path | None = None) -> str:
    """Files are named from `folder`. With none, by bare names, which reveal nobody's folders."""

    def place(path: Location) -> str:
        if folder is None:
            return name_of(path)
        if not isinstance(path, Path):
            return str(path)
        same_drive = path.absolute().drive == folder.absolute().drive
        return Path(os.path.relpath(path, folder) if same_drive else path).as_posix()

    sentences = {name: getattr(design, name) for name in _SENTENCES} | {
        "gold": design.gold and place(design.gold),
        "glossary": design.glossary and place(design.glossary),
        "training": [place(each) for each in design.training],
    }
    conditions = {
        "main": [str(each) for each in design.conditions],
        "extra": design.extras_setting or None,
        "order": design.order,
    }
    values: dict[str, Any] = {
        "format": FORMAT,
        "title": design.title,
        "seed": design.seed,
        "scheme": design.scheme if _is_name(design.scheme) else place(locate(design.scheme)),
        "sentences": {key: value for key, value in sentences.items() if value is not None},
        "conditions": {key: value for key, value in conditions.items() if value is not None},
        "rules": {
            "words_with_mistakes": design.words_with_mistakes,
            "idle_seconds": design.idle_seconds,
        },
        "texts": dict(design.texts),
        **{key: list(map(_entry, questions)) for key, questions in design.surveys.items()},
    }
    return tomli_w.dumps(values, multiline_strings=True)


def with_defaults(design: Design, scheme: Scheme) -> Design:
    """With every text and survey spelled out. A scheme's own folder adds to the general ones."""
    own = [each for each in CONTENT.iterdir() if each.is_dir() and each.name == scheme.name]
    texts: dict[str, str] = dict.fromkeys(TEXTS, "")
    surveys: dict[str, tuple[Question, ...]] = {ENTRANCE: (), EXIT: ()}
    for folder in (CONTENT, *own):
        defaults = read_design(folder / "defaults.toml")
        texts |= defaults.texts
        for name, questions in defaults.surveys.items():
            surveys[name] += questions
    return replace(design, texts={**texts, **design.texts}, surveys={**surveys, **design.surveys})


def _is_name(scheme: str) -> bool:
    return not (is_server_url(scheme) or Path(scheme).suffix)


def _scheme(text: str, folder: Path) -> str:
    if _is_name(text):
        return text
    found = locate(text, folder)
    return str(found) if isinstance(found, Path) else found


def _conditions(section: Section, key: str) -> tuple[Condition, ...]:
    texts = section.texts(key)
    try:
        return tuple(map(parse_condition, texts))
    except NuharaError as error:
        raise NuharaError(f"{section.place}: {error}") from error


def _with_extras(design: Design, section: Section) -> Design:
    if len(given := section.texts("extra")) > 1:
        raise section.error("extra has several conditions", f'Keep one, or write "{AT_RANDOM}"')
    try:
        return design.with_extras_setting("".join(given))
    except NuharaError as error:
        raise NuharaError(f"{section.place}: {error}") from error


def _question(section: Section) -> Question:
    blank = Question("", "")
    return Question(
        id=section.get("id", ""),
        text=section.get("text", ""),
        kind=QuestionKind(
            section.one_of("kind", "choice" if "options" in section else "text", list(QuestionKind))
        ),
        options=section.texts("options"),
        required=section.get("required", False),
        follows=section.get("follows", ""),
        when=section.texts("when"),
        least=section.get("least", blank.least),
        most=section.get("most", blank.most),
    )


def _entry(question: Question) -> dict[str, Any]:
    blank = asdict(Question("", ""))
    return {k: value for k, value in asdict(question).items() if value != blank[k] or k == "kind"}

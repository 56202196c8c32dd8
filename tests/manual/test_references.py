"""Whatever the manual points to exists: pages, headings, menu items, commands and options."""

import argparse
import re
from itertools import pairwise
from urllib.parse import urlsplit

import pytest

from tests.app.harness import open_shell, shell  # noqa: F401
from tests.manual.pages import DOCS, PAGES, tokens, whole_parser

COMMON_OPTIONS = {"-h", "--help", "-o", "--output", "--json", "--seed"}


def anchors(page):
    headings = [text.content for tag, text in pairwise(tokens(page)) if tag.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    addresses = (each.attrs.get("href") or each.attrs.get("src") for each in inline)
    return [link for link in map(urlsplit, filter(None, addresses)) if not link.scheme]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_the_manuals_own_files_and_headings(page):
    for link in links(page):
        target = (DOCS / link.path).resolve() if link.path else page
        # Only this folder goes into the application.
        assert target.is_file(), link
        assert target.is_relative_to(DOCS), link
        assert not link.fragment or link.fragment in anchors(target), link


def test_the_benchmarks_that_it_names_exist():
    text = " ".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(r"-m\s+benchmarks\.([a-z_]+)", text))
    assert named
    assert named <= {path.stem for path in (DOCS.parent / "benchmarks").glob("*.py")}


def test_the_menu_items_that_it_names_exist(shell):  # noqa: F811
    def title(action):
        return action.text().replace("&", "").rstrip("…")

    menus = {title(menu.menuAction()): menu for menu in shell.window.menus.values()}
    items = {(name, title(action)) for name, menu in menus.items() for action in menu.actions()}
    text = " ".join(word for page in PAGES for word in page.read_text(encoding="utf-8").split())
    named = set(re.findall(rf"\*\*({'|'.join(menus)}) [>›] ([^*>›…]*\w)", text))
    assert named
    assert named - items == set()


def leaves(parser):
    groups = [each for each in parser._actions if isinstance(each, argparse._SubParsersAction)]
    if not groups:
        yield parser
    for group in groups:
        for child in group.choices.values():
            yield from leaves(child)


def test_the_page_of_commands_is_in_step_with_the_parsers():
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"^### ([^\n]+)\n(.*?)(?=^#|\Z)", page, re.MULTILINE | re.DOTALL))
    parsers = {each.prog.removeprefix("nuhara "): each for each in leaves(whole_parser())}
    assert sections.keys() == parsers.keys()
    for name, parser in parsers.items():
        words = set(" ".join(re.findall(r"`([^`]+)`", sections[name])).split())
        documented = {word for word in words if word.startswith("-")}
        options = {option for action in parser._actions for option in action.option_strings}
        assert options - COMMON_OPTIONS <= documented <= options, name
        assert {choice for action in parser._actions for choice in action.choices or ()} <= words


@pytest.mark.parametrize("name", ["contributing.md", "architecture.md"])
def test_the_source_paths_that_it_names_exist(name):
    source = DOCS.parent / "src" / "nuhara"
    paths = re.findall(r"`([a-z_]+/[\w/.-]*)`", (DOCS / name).read_text(encoding="utf-8"))
    assert paths
    for path in paths:
        pattern = path.replace("NAME", "*")
        assert any(source.rglob(pattern)) or any(DOCS.parent.glob(pattern)), path

"""The manual, parsed, and the commands that it describes."""

from argparse import ArgumentParser
from pathlib import Path

from markdown_it import MarkdownIt

from nuhara.app import cli
from nuhara.app.cli import commands

DOCS = Path(__file__).parents[2] / "docs"
PAGES = sorted(DOCS.glob("*.md"))


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    """Each fenced block's language and text."""
    return [(token.info, token.content) for token in tokens(page) if token.type == "fence"]


def whole_parser():
    parser = ArgumentParser(prog="nuhara")
    cli._add_commands(parser, commands, [])
    return parser

"""Tables in aligned columns, and findings, on standard output."""

from collections.abc import Collection, Sequence
from textwrap import fill, indent
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nuhara.analysis.timing.findings import Panel, Section


def print_table(
    header: Sequence[str], rows: Sequence[Sequence[str]], numeric: Collection[int] = ()
) -> None:
    """The `numeric` columns are aligned on the right."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    layout = "  ".join(f"{{:{'>' if i in numeric else '<'}{w}}}" for i, w in enumerate(widths))
    print("", *(layout.format(*line).rstrip() for line in lines), sep="\n")


def print_section(section: "Section", with_tables: Collection["Panel"]) -> None:
    """Its notes and each panel's sentence, and the tables of those panels."""
    for note in section.notes:
        print(fill(note, 100))
    for panel in section.panels:
        paragraphs = "\n".join(fill(line, 98) for line in panel.sentence.splitlines())
        print(f"\n{panel.title}", indent(paragraphs, "  "), sep="\n")
        if panel.table and any(panel is each for each in with_tables):
            print_table(panel.table.headings, panel.table.texts(), panel.table.numeric_columns())

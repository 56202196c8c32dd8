"""Import a corrected edition over one of a project's texts.

Words that stay keep their analyses, and those that change are flagged for review.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from nuhara.errors import NuharaError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT")
    parser.add_argument("edition", metavar="FILE", type=Path)
    parser.add_argument("--text", metavar="TITLE", help="needed if the project has several texts")
    parser.add_argument("--dry-run", action="store_true", help="only say what would change")
    parser.add_argument("--json", action="store_true", help="print the changes as JSON")


def run(args: Namespace) -> None:
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.corpus.editing.corrected_edition import (
        compare_edition,
        import_edition,
        read_edition,
    )
    from nuhara.corpus.editing.refresh_suggestions import suggest_again
    from nuhara.corpus.editor import Editor, default_author
    from nuhara.corpus.names import folded
    from nuhara.corpus.store.store import Store
    from nuhara.corpus.store.texts import list_texts

    with Store.open(args.project) as store, store.read() as db, TerminalProgress() as progress:
        texts = list_texts(db)
        named = [text for text in texts if text.title == args.text] or [
            text for text in texts if folded(args.text or "") in folded(text.title)
        ]
        if len(named) != 1:
            titles = "; ".join(text.title for text in (named or texts)[:10]) or "there are none"
            raise NuharaError(f"Name one text of {store.name} with --text. Titles: {titles}.")
        document = read_edition(args.edition, store.scheme)
        if args.dry_run:
            comparison = compare_edition(db, named[0].id, document)
        else:
            editor = Editor(store, default_author())
            comparison, changed = import_edition(editor, named[0].id, document)
            suggest_again(store, None, changed.words, progress)
    if args.json:
        print_json(asdict(comparison))
    else:
        print(comparison.summary())

"""Add texts, and any analyses that they have, to a project.

Analyses keep their status. Those with none are a person's work: the named annotator's, else the
file's, else yours. A text that is already there gains the analyses, and is not added twice:
edited rows become corrections, and newer work in the project stays.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nuhara.errors import NuharaError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT", help="a file, or a postgresql:// URL")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a file or a folder")
    parser.add_argument("--annotator", metavar="NAME", help="whose analyses these are")
    parser.add_argument(
        "--as-suggestions", action="store_true", help="take the analyses as nobody's, to review"
    )
    parser.add_argument(
        "--separate", action="store_true", help="add a near copy of a text as a text of its own"
    )
    suggesting = parser.add_mutually_exclusive_group()
    suggesting.add_argument("--model", type=Path, help="for suggestions (default: the project's)")
    suggesting.add_argument("--no-analysis", action="store_true", help="make no suggestions")
    parser.add_argument("--json", action="store_true", help="print a summary as JSON")


def run(args: Namespace) -> None:
    from nuhara.app.cli.notices import Notices
    from nuhara.app.cli.terminal import TerminalProgress, print_json
    from nuhara.corpus.editor import Editor, default_author
    from nuhara.corpus.formats.readers import read_files
    from nuhara.corpus.import_target import EditionError, OnEdition
    from nuhara.corpus.importing import import_documents
    from nuhara.corpus.reimport.report import Outcome, summarise
    from nuhara.corpus.store.store import Store
    from nuhara.learning.retraining import model_in_use, with_dictionary
    from nuhara.messages import counted
    from nuhara.morph.any_model import open_model
    from nuhara.parallel import usual_processes

    with Store.open(args.project) as store, Notices() as notices, TerminalProgress() as progress:
        editor = Editor(store, default_author())
        model = open_model(args.model, store.scheme) if args.model else None
        # Every file is read first, so that a fault in the last leaves the project as it was.
        documents = read_files(args.files, store.scheme, progress)
        if not (model or args.no_analysis):
            model = model_in_use(store, editor.author)
        analyzer = with_dictionary(store, model) if model else None
        del model  # With a dictionary the analyzer is another model, and each has large indexes.
        try:
            done = import_documents(
                editor,
                documents,
                analyzer,
                annotator=args.annotator,
                as_suggestions=args.as_suggestions,
                on_edition=OnEdition.ADD if args.separate else OnEdition.REFUSE,
                processes=usual_processes(),
                progress=progress,
            )
        except EditionError as error:
            raise NuharaError(
                f"{error} To put it in that text's place, run “nuhara project revise” with the "
                "project and this file, and then import it again for any analyses. To add it as "
                "a separate text, import it with --separate."
            ) from None
        for notice in done.notices:
            notices.add(notice)
    if args.json:
        summary = {"texts": len(documents), "new_texts": done.new_texts, "words": done.words}
        rows = {outcome.value: done.outcomes[outcome] for outcome in Outcome}
        print_json(summary | {"analyses": done.annotations, **rows, "notices": notices.all})
    else:
        read = f"{counted(done.words, 'word')} in {counted(len(documents), 'text')}"
        new = f"{counted(done.new_texts, 'text')} and {counted(done.annotations, 'annotation')}"
        print(f"Read {read}. New to the project: {new}. {summarise(done.outcomes)}".strip())

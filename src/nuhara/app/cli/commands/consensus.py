"""From several annotators' rows, one row a word with its confidence.

Each annotator's ability and each word's analysis are estimated together, with the model's
probabilities as a prior. An analysis that only the model proposed has the status `suggested`.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from nuhara.app.cli.terminal import TerminalProgress, print_json
from nuhara.errors import NuharaError
from nuhara.messages import percent


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="TABLE", help="with an `annotator` column")
    parser.add_argument("--model", type=Path, help="(default: the shipped model)")
    parser.add_argument("--scheme", help="another task's name or scheme file, if it has no model")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="OUT")
    parser.add_argument("--json", action="store_true", help="print the abilities as JSON")


def run(args: Namespace) -> None:
    from nuhara.corpus.formats import read_documents, write_documents
    from nuhara.corpus.formats.readers import sources_of
    from nuhara.files import check_outputs
    from nuhara.learning.consensus import with_consensus
    from nuhara.morph.any_model import open_model, scheme_of, starting_model
    from nuhara.morph.scheme import WHOLE
    from nuhara.morph.scheme_file import find_scheme

    check_outputs([args.output], [*sources_of([args.table]), args.model, args.scheme])
    task = find_scheme(args.scheme) if args.scheme else None
    model = starting_model(task) if task and not args.model else open_model(args.model, task)
    scheme = scheme_of(model)
    documents = read_documents(args.table, scheme)
    with TerminalProgress() as progress:
        weighed = with_consensus(documents, scheme, model, progress)
        if not any(weighed.truths):
            raise NuharaError(
                f"{args.table.name} has no person's analyses, so nothing was written. Give a word "
                "table with each annotator's rows, and their name in the column `annotator`."
            )
        write_documents(documents, args.output, scheme)
    abilities = weighed.abilities()
    if args.json:
        steps = {
            who: {step: asdict(a) for step, a in own.items()} for who, own in abilities.items()
        }
        print_json({"abilities": steps})
        return
    for who, own in abilities.items():
        whole = own[WHOLE]
        interval = f"95% interval {percent(whole.low)} to {percent(whole.high)}"
        right = f"{percent(whole.mean)} of {whole.words:,} words right"
        print(f"{who or 'Unnamed'}: {right} ({interval})")

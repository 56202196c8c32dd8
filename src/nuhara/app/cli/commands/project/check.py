"""Verify a project's or a study's stored data."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nuhara.app.cli.terminal import print_json
from nuhara.errors import NuharaError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT")
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(args: Namespace) -> None:
    from nuhara.corpus.store.errors import DamagedProjectError
    from nuhara.corpus.store.integrity_check import check_project
    from nuhara.corpus.store.store import Store

    try:
        with Store.open(args.project, kind=None) as store:
            faults = check_project(store)
    except DamagedProjectError as error:
        raise DamagedProjectError(f"{error}{_latest_backup(args.project)}") from error
    if args.json:
        print_json({"sound": not faults, "faults": faults})
    elif not faults:
        print(f"{store.name} is sound.")
    if faults:
        raise NuharaError(
            f"{store.name} has faults: {'; '.join(faults)}. Keep the file as it is, and go on "
            f"from a backup or a colleague's copy.{_latest_backup(args.project)}"
        )


def _latest_backup(project: str) -> str:
    from nuhara.corpus.store.backups import backups_of

    backups = backups_of(Path(project))
    return f" Its latest backup, to copy and open, is {backups[0]}" if backups else ""

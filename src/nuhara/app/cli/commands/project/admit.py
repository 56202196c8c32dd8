"""Let someone annotate in a project on a server, or with --remove, no longer.

NAME is a database role. If the server has none of that name, this asks for a password and makes it.
"""

from argparse import ArgumentParser, Namespace

from nuhara.app.cli.terminal import ask_password


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="URL")
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--remove", action="store_true", help="take access away; the work stays")


def run(args: Namespace) -> None:
    from nuhara.corpus.store.store import Store
    from nuhara.corpus.team.people import admit_person, dismiss_person, role_exists

    with Store.open(args.project) as store:
        if args.remove:
            dismiss_person(store, args.name)
        elif store.path or role_exists(store, args.name):
            admit_person(store, args.name)
        else:
            admit_person(store, args.name, ask_password(args.name))
        print(f"{args.name} may {'no longer' if args.remove else 'now'} work in {store.name}.")

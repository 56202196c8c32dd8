"""List the people that the forecast is for, or add, change or remove one."""

from argparse import ArgumentParser, Namespace

from nuhara.app.cli.numbers import number
from nuhara.errors import NuharaError

_FIELDS = ("rate", "hours", "starts", "pace", "accuracy")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("project", metavar="PROJECT")
    parser.add_argument(
        "name", nargs="?", type=str.strip, metavar="NAME", help="as they annotate, or will"
    )
    parser.add_argument("--rate", type=number, help="pay an hour, or as the plan says")
    parser.add_argument("--hours", type=number, help="a week (default: 10)")
    parser.add_argument("--starts", metavar="YYYY-MM-DD", help="if they are not at work yet")
    parser.add_argument("--pace", type=number, metavar="SECONDS", help="expected, for a word")
    parser.add_argument("--accuracy", type=number, metavar="PERCENT", help="expected")
    parser.add_argument("--remove", action="store_true", help="take the person out of the table")
    parser.add_argument("--json", action="store_true", help="print the table as JSON")


def run(args: Namespace) -> None:
    from dataclasses import asdict, replace

    from nuhara.app.cli.terminal import print_json
    from nuhara.app.cli.text_table import print_table
    from nuhara.corpus.store.store import Store
    from nuhara.corpus.team.staffing import Person, load_people, put_person, remove_person

    given = {name: value for name in _FIELDS if (value := getattr(args, name)) is not None}
    if args.name is None and (given or args.remove):
        raise NuharaError("No person is named. Put their name after the project's.")
    with Store.open(args.project) as store:
        known = {each.name: each for each in load_people(store)}
        if args.remove and args.name not in known:
            raise NuharaError(f"{args.name} is not in the table. List it to see who is.")
        if args.remove:
            remove_person(store, args.name)
        elif args.name is not None:
            put_person(store, replace(known.get(args.name) or Person(args.name), **given))
        people = [asdict(each) for each in load_people(store)]
    if args.json:
        print_json({"people": people})
    else:
        rows = [
            ["–" if cell in (None, "") else str(cell) for cell in each.values()] for each in people
        ]
        print_table([name.capitalize() for name in ("name", *_FIELDS)], rows)

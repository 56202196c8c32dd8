"""`nuhara search --parallels`."""

from argparse import Namespace

from nuhara.app.cli.search_output import limit_of
from nuhara.app.cli.terminal import TerminalProgress, print_json
from nuhara.corpus.dictionary.merges import Merges
from nuhara.corpus.editor import default_author
from nuhara.corpus.parallels.finder import Scope, find_parallels
from nuhara.corpus.parallels.lines import COLUMNS, export_parallels, load_parallels, summarise
from nuhara.corpus.parallels.passage import cited_passage, typed_passage
from nuhara.corpus.parallels.word_keys import WordKeys
from nuhara.corpus.search.cache import current_index
from nuhara.corpus.store.store import Store
from nuhara.learning.retraining import model_in_use, with_dictionary
from nuhara.morph.script import has_syriac


def print_parallels(args: Namespace, store: Store, text_ids: frozenset[int] | None) -> None:
    asked = " ".join(args.query)
    with TerminalProgress() as progress:
        index = current_index(store, progress)
    with store.read() as db:
        keys = WordKeys(index, Merges.load(db))
        if _is_reference(asked):
            passage = cited_passage(db, keys, asked)
        else:
            analyzer = with_dictionary(store, model_in_use(store, default_author()))
            passage = typed_passage(keys, asked, store.scheme, analyzer)
        found = find_parallels(keys, passage, Scope(text_ids, args.attested, args.weak))
        lines = load_parallels(db, index, found)
    if args.output:
        export_parallels(args.output, passage, lines)
    shown = lines[: limit_of(args)]
    if args.json:
        print_json(
            {
                "passage": " ".join(passage.words),
                "parallels": len(lines),
                "shared_words": sum(len(each.shared) for each in lines),
                "unreviewed": sum(each.parallel.unreviewed for each in lines),
                "lines": [dict(zip(COLUMNS, each.cells(passage), strict=True)) for each in shown],
            }
        )
        return
    for line in shown:
        marked = (f"*{word}*" if at in line.shared else word for at, word in enumerate(line.words))
        print(line.title, line.reference, f"{line.parallel.score:.0f}", " ".join(marked), sep="\t")
    print(summarise(lines))


def _is_reference(asked: str) -> bool:
    """It ends in a number. Words that do so can be given with a full stop after them."""
    last = "".join(asked.split()[-1:])
    return any(map(str.isdigit, last)) and not last.endswith(".") and not has_syriac(last)

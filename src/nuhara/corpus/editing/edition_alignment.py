"""Which word of a new edition is which word of the old."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

# Fewer equal words in a row may be chance, and not a passage that has moved.
_SHORTEST_MOVE = 4
_LEAST_LIKENESS = 0.5
_LARGEST_GAP = 40_000


class Alignment(NamedTuple):
    """For places in the new edition, the places in the old."""

    in_order: dict[int, int]
    moved: dict[int, int]


def align(old: Sequence[str], new: Sequence[str]) -> Alignment:
    numbers = {spelling: number for number, spelling in enumerate({*old, *new})}
    before, after = ([numbers[each] for each in edition] for edition in (old, new))
    blocks = Levenshtein.editops(before, after, score_hint=64).as_matching_blocks()
    same = {block.b + at: block.a + at for block in blocks for at in range(block.size)}
    moved = _moved(before, after, same)
    # A word in a moved passage may have been matched by chance with one that stayed.
    taken = set(moved.values())
    same = {at: was for at, was in same.items() if at not in moved and was not in taken}
    in_order = dict(same)
    last_at = last_was = -1
    for at, was in [*same.items(), (len(new), len(old))]:
        if at > last_at + 1 and was > last_was + 1:
            olds = [each for each in range(last_was + 1, was) if each not in taken]
            news = [each for each in range(last_at + 1, at) if each not in moved]
            pairs = _pairs([old[each] for each in olds], [new[each] for each in news])
            in_order.update((news[j], olds[i]) for i, j in pairs)
        last_at, last_was = at, was
    return Alignment(in_order, moved)


def _moved(old: Sequence[int], new: Sequence[int], same: dict[int, int]) -> dict[int, int]:
    kept = set(same.values())
    openings = {
        tuple(old[was : was + _SHORTEST_MOVE]): was
        for was in reversed(range(len(old) - _SHORTEST_MOVE + 1))
        if was not in kept
    }
    moved: dict[int, int] = {}
    taken: set[int] = set()
    for start in range(len(new)):
        if start in same or start in moved:
            continue
        at, was = start, openings.get(tuple(new[start : start + _SHORTEST_MOVE]), len(old))
        run = {}
        while at < len(new) and was < len(old) and new[at] == old[was] and was not in taken:
            run[at] = was
            at, was = at + 1, was + 1
        # Words that repeat nearby are no move, so most of the run must have been unmatched.
        free = sum(at not in same and was not in kept for at, was in run.items())
        if len(run) >= _SHORTEST_MOVE and 2 * free > len(run):
            moved.update(run)
            taken.update(run.values())
    return moved


def _pairs(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Within a changed passage: the likest two words, then likewise on either side of them."""
    if len(old) * len(new) > _LARGEST_GAP:
        return
    likeness = {
        (i, j): Indel.normalized_similarity(a, b)
        for i, a in enumerate(old)
        for j, b in enumerate(new)
    }
    chosen: list[tuple[int, int]] = []
    for i, j in sorted(likeness, key=lambda pair: -likeness[pair]):
        if likeness[i, j] < _LEAST_LIKENESS and len(likeness) > 1:
            break
        if all((i - a) * (j - b) > 0 for a, b in chosen):
            chosen.append((i, j))
    yield from chosen

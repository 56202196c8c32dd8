"""The two ways of citing a weak root: by three radicals, and as SEDRA does."""

_WEAK = "ܐܘܝ"
_HOLLOW_WITH_YUDH = ("ܣܝܡ", "ܡܝܬ")


def root_spellings(root: str) -> tuple[str, ...]:
    """The root, and what analyses call it if that differs: ܩܡ for ܩܘܡ, ܥܠ for ܥܠܠ, ܨܠܐ for ܨܠܝ."""
    if len(root) != 3 or not root.isalpha():
        return (root,)
    first, middle, last = root[0], root[1], root[2]
    if last == "ܝ":
        return root, first + middle + "ܐ"
    is_hollow = middle == "ܘ" and first not in _WEAK and last not in _WEAK
    if is_hollow or root in _HOLLOW_WITH_YUDH or (middle == last and "ܐ" < last <= "ܬ"):
        return root, first + last
    return (root,)

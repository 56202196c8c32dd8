"""A saying, and texts that quote it more or less freely."""

SAYING = "ܢܓܪܐ ܚܟܝܡܐ ܒܢܐ ܣܦܝܢܬܐ ܡܢ ܩܝܣܐ ܕܐܪܙܐ"
FREELY = "ܐܡܪ ܣܒܐ ܕܢܓܪܐ ܚܟܝܡܐ ܓܝܪ ܒܢܐ ܣܦܝܢܬܐ ܩܝܣܐ ܕܐܪܙܐ ܘܫܬܩ"
BACKWARDS = " ".join(reversed(SAYING.split()))


def add_sayings(project):
    """The texts' ids. The free quotation's first word is alike only by its suggested headword."""
    texts = {"On Ships": f"{SAYING}. ܘܢܚܬ ܠܝܡܐ.", "A Letter": f"{FREELY}.", "Odds": BACKWARDS}
    ids = [project.add(text, title) for title, text in texts.items()]
    project.decide(0)
    project.suggest(11, headword="ܢܓܪܐ")
    return ids

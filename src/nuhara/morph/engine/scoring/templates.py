"""The features that a new model is given. Editing them changes no model that exists."""

from nuhara.morph.engine.scoring.context_features import CUES
from nuhara.morph.engine.scoring.feature_set import FeatureSet, PairTemplate, WordTemplate
from nuhara.morph.engine.scoring.word_scorer import FEATURES, INPUTS

# Each template names a view of the option, then the cues that it meets.
AMONG_WORDS: tuple[tuple[str, tuple[str, ...]], ...] = (
    ("all", ()),
    ("lexeme build", ()),
    ("all", ("word -1",)),
    ("all", ("word +1",)),
    ("inflection", ("word -1",)),
    ("inflection", ("word +1",)),
    ("person", ("word -2",)),
    ("person", ("word +2",)),
    ("sort prefix", ("word -1",)),
    ("sort prefix", ("word +1",)),
    ("suffix", ("word +1",)),
    ("number category prefix", ("own shape",)),
    ("person", ("speaker before",)),
    ("person", ("speaker after",)),
    ("person", ("speaker before", "speaker after")),
    ("sort concord suffix", ("feminine before",)),
    ("sort concord suffix", ("feminine after",)),
    ("suffix", ("feminine before",)),
    ("suffix", ("feminine noun before",)),
    ("person prefix", ("verb before",)),
    # What is learnt of a speaker from plain forms carries over to those that are spelled alike.
    ("speaker", ("we lately",)),
    ("speaker", ("I or thou lately",)),
    ("speaker", ("you lately",)),
    ("speaker", ("last speaker", "speaker after")),
    ("person prefix", ("we lately",)),
    ("sort", ("tense lately",)),
    ("sort", ("tense nearby",)),
    ("person", ("last verb",)),
    ("concord suffix", ("last feminine",)),
)
# For each kind of link, views of a word's option and of its partner's. The links to the nearest
# likely verb or noun reach past the next two words. Coarse views earn the most: further ones that
# name lexemes are learned by heart, and cost accuracy on new text.
BETWEEN_OPTIONS: dict[str, tuple[tuple[str, str], ...]] = {
    "word +1": (
        ("sort", "sort prefix"),
        ("inflection prefix", "inflection prefix"),
        ("tag", "tag"),
        ("sort concord", "sort concord"),
        ("agreement", "agreement prefix"),
        ("number category", "number category prefix"),
        ("suffix sort", "sort agreement prefix"),
        ("sort concord", "suffix sort"),
        ("agreement", "suffix prefix"),
        ("lexeme build", "sort prefix"),
        ("lexeme", "inflection prefix"),
        ("inflection", "lexeme prefix"),
        ("lexeme shape", "lexeme shape"),
        ("build suffix", "sort prefix"),
        ("lexeme build", "lexeme"),
        ("shape prefix", "shape prefix"),
        ("sort concord prefix", "next sort concord prefix"),
        ("last number category", "number category prefix"),
    ),
    "word +2": (
        ("inflection", "inflection prefix"),
        ("agreement", "agreement prefix"),
        ("suffix", "agreement prefix"),
        ("sort concord", "suffix sort"),
        ("lexeme shape", "lexeme shape"),
        ("lexeme", "person"),
        ("next person", "person prefix"),
        ("next number category", "number category prefix"),
    ),
    "verb before": (
        ("person prefix", "person"),
        ("concord category prefix", "concord"),
        ("suffix sort", "concord"),
        ("aspect prefix", "aspect"),
    ),
    "verb after": (
        ("sort concord prefix", "sort concord prefix"),
        ("last number category", "number prefix"),
        ("suffix", "concord"),
    ),
    "noun before": (
        ("sort agreement prefix", "agreement"),
        ("suffix sort", "agreement"),
        ("last number category prefix", "number prefix"),
    ),
    "noun after": (("sort agreement", "agreement prefix"), ("suffix sort", "agreement prefix")),
}
_SALTS_A_SIDE = 32


def new_feature_set() -> FeatureSet:
    return FeatureSet(
        word_inputs=INPUTS,
        word_features=tuple(FEATURES),
        word_hidden=48,
        cue_salts={cue: salt for salt, cue in enumerate(CUES)},
        among_words=tuple(WordTemplate(*each, salt) for salt, each in enumerate(AMONG_WORDS)),
        between_options={
            link: tuple(
                PairTemplate(*views, salt, salt + _SALTS_A_SIDE)
                for salt, views in enumerate(templates, 2 * _SALTS_A_SIDE * number)
            )
            for number, (link, templates) in enumerate(BETWEEN_OPTIONS.items(), 1)
        },
        network_width=48,
        network_hidden=64,
        network_layers=((-1, 0, 1), (-2, 0, 2)),
        finds_names=True,
    )

"""What a study stores beyond a project's tables. Each participant is an author."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

from nuhara.corpus.store.tables import Id

STUDY = "study"
"""The kind of store that holds a study."""
FORMAT = 2
FROZEN = "study"
"""The setting that holds the format, the design, the orders and how the study was made."""

metadata = MetaData()

# The gold answers stand here and not among the annotations, where the lens could come upon them.
trials = Table(
    "study_trials",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("sentence_id", Id, nullable=False),
    Column("phase", Text, nullable=False),
    Column("before", Text, nullable=False),
    Column("after", Text, nullable=False),
    Column("gold", Text, nullable=False),
)

levels = Table(
    "study_levels",
    metadata,
    Column("level", Integer, primary_key=True, autoincrement=False),
    Column("reached", Float, nullable=False),
    Column("sentences", Integer, nullable=False),
    Column("words", Integer, nullable=False),
    Column("weakening", Float, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("model", LargeBinary, nullable=False),
)

dictionaries = Table(
    "study_dictionaries",
    metadata,
    Column("coverage", Integer, primary_key=True, autoincrement=False),
    Column("reached", Float, nullable=False),
    Column("entries", Text, nullable=False),
)

participants = Table(
    "study_participants",
    metadata,
    Column("author", Text, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("standing", Text, nullable=False),
    Column("simulated", Boolean, nullable=False),
    Column("remote", Boolean, nullable=False),
    # Tells this enrolment from an erased one under the same pseudonym.
    Column("token", Id, nullable=False),
    Column("enrolled_at", BigInteger, nullable=False),
)

# Sentences are not listed here: their commits say that they are done.
finished_steps = Table(
    "study_finished_steps",
    metadata,
    Column("author", Text, primary_key=True),
    Column("step", Text, primary_key=True),
)

survey_answers = Table(
    "study_survey_answers",
    metadata,
    Column("author", Text, primary_key=True),
    Column("survey", Text, primary_key=True),
    Column("answers", Text, nullable=False),
)

CREATE TABLE alembic_version (
	version_num TEXT NOT NULL,
	PRIMARY KEY (version_num)
);
CREATE TABLE analyses (
	id INTEGER NOT NULL,
	content TEXT NOT NULL,
	PRIMARY KEY (id)
);
CREATE TABLE annotations (
	word_id INTEGER NOT NULL,
	author TEXT NOT NULL,
	slot INTEGER NOT NULL,
	analysis_id INTEGER NOT NULL,
	status TEXT NOT NULL,
	fixed TEXT NOT NULL,
	length INTEGER NOT NULL,
	entry TEXT NOT NULL,
	shown_id INTEGER,
	model TEXT NOT NULL,
	confidence FLOAT,
	review BOOLEAN NOT NULL,
	made_at BIGINT NOT NULL,
	text_id INTEGER NOT NULL,
	spelling TEXT NOT NULL,
	form TEXT NOT NULL,
	PRIMARY KEY (word_id, author, slot)
);
CREATE TABLE apparatus (
	word_id INTEGER NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (word_id)
);
CREATE TABLE assignments (
	text_id INTEGER NOT NULL,
	person TEXT NOT NULL,
	blind BOOLEAN NOT NULL,
	PRIMARY KEY (text_id, person)
);
CREATE TABLE changes (
	gesture_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	table_name TEXT NOT NULL,
	word_id INTEGER,
	"before" TEXT,
	"after" TEXT,
	PRIMARY KEY (gesture_id, number)
);
CREATE TABLE commits (
	sentence_id INTEGER NOT NULL,
	author TEXT NOT NULL,
	made_at BIGINT NOT NULL,
	PRIMARY KEY (sentence_id, author)
);
CREATE TABLE doubts (
	word_id INTEGER NOT NULL,
	author TEXT NOT NULL,
	PRIMARY KEY (word_id, author)
);
CREATE TABLE editions (
	text_id INTEGER NOT NULL,
	format TEXT NOT NULL,
	source TEXT NOT NULL,
	PRIMARY KEY (text_id)
);
CREATE TABLE entries (
	headword TEXT NOT NULL,
	"key" TEXT NOT NULL,
	vocalised TEXT NOT NULL,
	root TEXT NOT NULL,
	category TEXT NOT NULL,
	glosses TEXT NOT NULL,
	note TEXT NOT NULL,
	PRIMARY KEY (headword, "key")
);
CREATE TABLE events (
	sitting INTEGER NOT NULL,
	number INTEGER NOT NULL,
	author TEXT NOT NULL,
	monotonic_ns BIGINT NOT NULL,
	wall_ns BIGINT NOT NULL,
	kind TEXT NOT NULL,
	sentence_id INTEGER,
	word_id INTEGER,
	field TEXT NOT NULL,
	detail TEXT NOT NULL,
	PRIMARY KEY (sitting, number)
);
CREATE TABLE forks (
	table_name TEXT NOT NULL,
	"key" TEXT NOT NULL,
	word_id INTEGER,
	PRIMARY KEY (table_name, "key")
);
CREATE TABLE gestures (
	id INTEGER NOT NULL,
	author TEXT NOT NULL,
	label TEXT NOT NULL,
	made_at BIGINT NOT NULL,
	word_id INTEGER,
	kind TEXT DEFAULT '' NOT NULL,
	PRIMARY KEY (id)
);
CREATE TABLE merged_entries (
	headword TEXT NOT NULL,
	"key" TEXT NOT NULL,
	into_headword TEXT NOT NULL,
	into_key TEXT NOT NULL,
	PRIMARY KEY (headword, "key")
);
CREATE TABLE metadata_edits (
	text_id INTEGER NOT NULL,
	field TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (text_id, field)
);
CREATE TABLE models (
	author TEXT NOT NULL,
	name TEXT NOT NULL,
	made_at BIGINT NOT NULL,
	words INTEGER NOT NULL,
	file_name TEXT NOT NULL,
	content BLOB,
	PRIMARY KEY (author, name)
);
CREATE TABLE notes (
	word_id INTEGER NOT NULL,
	id INTEGER NOT NULL,
	author TEXT NOT NULL,
	text TEXT NOT NULL,
	made_at BIGINT NOT NULL,
	PRIMARY KEY (word_id, id)
);
CREATE TABLE overruled (
	gesture_id INTEGER NOT NULL,
	number INTEGER NOT NULL,
	PRIMARY KEY (gesture_id, number)
);
CREATE TABLE revisions (
	copy_id INTEGER NOT NULL,
	writes BIGINT NOT NULL,
	PRIMARY KEY (copy_id)
);
CREATE TABLE sentences (
	id INTEGER NOT NULL,
	text_id INTEGER NOT NULL,
	position BIGINT NOT NULL,
	label TEXT NOT NULL,
	PRIMARY KEY (id)
);
CREATE TABLE settings (
	author TEXT NOT NULL,
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (author, name)
);
CREATE TABLE sources (
	text_id INTEGER NOT NULL,
	format TEXT NOT NULL,
	compressed BLOB NOT NULL,
	header TEXT DEFAULT '' NOT NULL,
	PRIMARY KEY (text_id)
);
CREATE TABLE stamps (
	block INTEGER NOT NULL,
	stamp INTEGER NOT NULL,
	PRIMARY KEY (block)
);
CREATE TABLE study_dictionaries (
	coverage INTEGER NOT NULL,
	reached FLOAT NOT NULL,
	entries TEXT NOT NULL,
	PRIMARY KEY (coverage)
);
CREATE TABLE study_finished_steps (
	author TEXT NOT NULL,
	step TEXT NOT NULL,
	PRIMARY KEY (author, step)
);
CREATE TABLE study_levels (
	level INTEGER NOT NULL,
	reached FLOAT NOT NULL,
	sentences INTEGER NOT NULL,
	words INTEGER NOT NULL,
	weakening FLOAT NOT NULL,
	seed BIGINT NOT NULL,
	model BLOB NOT NULL,
	PRIMARY KEY (level)
);
CREATE TABLE study_participants (
	author TEXT NOT NULL,
	seat INTEGER NOT NULL,
	standing TEXT NOT NULL,
	simulated BOOLEAN NOT NULL,
	remote BOOLEAN NOT NULL,
	token INTEGER NOT NULL,
	enrolled_at BIGINT NOT NULL,
	PRIMARY KEY (author)
);
CREATE TABLE study_survey_answers (
	author TEXT NOT NULL,
	survey TEXT NOT NULL,
	answers TEXT NOT NULL,
	PRIMARY KEY (author, survey)
);
CREATE TABLE study_trials (
	number INTEGER NOT NULL,
	sentence_id INTEGER NOT NULL,
	phase TEXT NOT NULL,
	"before" TEXT NOT NULL,
	"after" TEXT NOT NULL,
	gold TEXT NOT NULL,
	PRIMARY KEY (number)
);
CREATE TABLE suggestions (
	word_id INTEGER NOT NULL,
	analysis_id INTEGER NOT NULL,
	confidence FLOAT,
	model TEXT NOT NULL,
	guessed BOOLEAN NOT NULL,
	length INTEGER NOT NULL,
	PRIMARY KEY (word_id)
);
CREATE TABLE text_sizes (
	text_id INTEGER NOT NULL,
	words INTEGER NOT NULL,
	PRIMARY KEY (text_id)
);
CREATE TABLE texts (
	id INTEGER NOT NULL,
	title TEXT NOT NULL,
	"before" TEXT NOT NULL,
	state TEXT NOT NULL,
	weight FLOAT NOT NULL,
	added_at BIGINT NOT NULL,
	PRIMARY KEY (id)
);
CREATE TABLE translations (
	word_id INTEGER NOT NULL,
	text_id INTEGER NOT NULL,
	text TEXT NOT NULL,
	PRIMARY KEY (word_id)
);
CREATE TABLE undo_steps (
	author TEXT NOT NULL,
	depth INTEGER NOT NULL,
	gesture_id INTEGER NOT NULL,
	undone BOOLEAN NOT NULL,
	PRIMARY KEY (author, depth)
);
CREATE TABLE word_flags (
	word_id INTEGER NOT NULL,
	flag TEXT NOT NULL,
	PRIMARY KEY (word_id, flag)
);
CREATE TABLE word_glosses (
	word_id INTEGER NOT NULL,
	author TEXT NOT NULL,
	text TEXT NOT NULL,
	headword TEXT NOT NULL,
	entry TEXT NOT NULL,
	conjugation TEXT NOT NULL,
	typed BOOLEAN NOT NULL,
	made_at BIGINT NOT NULL,
	PRIMARY KEY (word_id, author)
);
CREATE TABLE word_vowels (
	word_id INTEGER NOT NULL,
	author TEXT NOT NULL,
	form TEXT NOT NULL,
	made_at BIGINT NOT NULL,
	PRIMARY KEY (word_id, author)
);
CREATE TABLE words (
	id INTEGER NOT NULL,
	text_id INTEGER NOT NULL,
	position BIGINT NOT NULL,
	form TEXT NOT NULL,
	"after" TEXT NOT NULL,
	ref TEXT NOT NULL,
	place TEXT NOT NULL,
	spelling TEXT NOT NULL,
	extra TEXT NOT NULL,
	PRIMARY KEY (id)
);
CREATE INDEX annotations_by_spelling_author_made_at ON annotations (spelling, author, made_at);
CREATE INDEX annotations_by_text_id_author_slot_status ON annotations (text_id, author, slot, status);
CREATE INDEX changes_by_word_id ON changes (word_id);
CREATE INDEX events_by_author ON events (author);
CREATE INDEX gestures_by_made_at ON gestures (made_at);
CREATE INDEX sentences_by_label ON sentences (label);
CREATE INDEX sentences_by_text_id_position ON sentences (text_id, position);
CREATE INDEX translations_by_text_id ON translations (text_id);
CREATE INDEX undo_steps_by_author_undone_depth ON undo_steps (author, undone, depth);
CREATE INDEX words_by_text_id_position ON words (text_id, position);

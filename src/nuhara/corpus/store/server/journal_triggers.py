"""PostgreSQL's triggers that keep an annotator's changes and the journal in agreement.

Each row that an annotator changes is noted in `unrecorded_changes`. A new gesture claims the notes
so far, and each of its rows in `changes` must use up the note that says the same. A transaction
that leaves a note over cannot commit. So no change lacks its history, and no history is invented.
"""

from collections.abc import Iterator, Sequence

from sqlalchemy import Table

from nuhara.corpus.store.tables.text import LOADING

# Without the cast the name is looked up each time, and may find a temporary table.
IS_ANNOTATOR = "row_security_active('annotations'::regclass)"

# The notes' table is empty whenever statistics are taken, which would make scanning it look best.
_TRIGGER = """RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET extra_float_digits = 1"""

_JOURNAL = """
CREATE UNLOGGED TABLE unrecorded_changes (
    id bigint GENERATED ALWAYS AS IDENTITY,
    gesture_id bigint, row_key jsonb NOT NULL, before text, after text);
CREATE INDEX ON unrecorded_changes (row_key, id);
CREATE INDEX ON unrecorded_changes (id) WHERE gesture_id IS NULL;

CREATE FUNCTION key_of_row(table_name text, r jsonb) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN CASE table_name {keys} END;
END $$;

CREATE FUNCTION note_change() {trigger} AS $$
DECLARE
    before text := row_to_json(OLD);
    after text := row_to_json(NEW);
    own_key jsonb := {s}.key_of_row(TG_TABLE_NAME::text, coalesce(after, before)::jsonb);
BEGIN
    IF before = after THEN
        RETURN NULL;
    ELSIF TG_OP = 'UPDATE' THEN
        IF own_key <> {s}.key_of_row(TG_TABLE_NAME::text, before::jsonb) THEN
            RAISE insufficient_privilege USING MESSAGE = 'a row must keep its key';
        END IF;
    -- A new text is stored hidden, and its history begins with the change that shows it.
    ELSIF TG_OP = 'INSERT' AND TG_TABLE_NAME = 'texts' THEN
        IF NEW.state = '{loading}' THEN
            RETURN NULL;
        END IF;
    ELSIF TG_OP = 'INSERT' AND TG_TABLE_NAME IN ('words', 'sentences') THEN
        IF NOT EXISTS (SELECT FROM {s}.texts WHERE id = NEW.text_id)
            AND NOT EXISTS (SELECT FROM {s}.unrecorded_changes WHERE row_key = own_key)
            AND NOT EXISTS (SELECT FROM {s}.former_places(TG_TABLE_NAME::text, NEW.id))
        THEN
            RETURN NULL;
        END IF;
    END IF;
    INSERT INTO {s}.unrecorded_changes VALUES (DEFAULT, NULL, own_key, before, after);
    RETURN NULL;
END $$;

-- Merging lets the latest change stand, so the server says when a gesture was made.
CREATE FUNCTION claim_changes() {trigger} AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        RAISE insufficient_privilege USING MESSAGE = 'a gesture must see all that came before it';
    END IF;
    UPDATE {s}.gestures SET made_at = greatest(
        (extract(epoch FROM clock_timestamp()) * 1e9)::bigint,
        (SELECT made_at + 1 FROM {s}.gestures WHERE id <> NEW.id ORDER BY made_at DESC LIMIT 1))
    WHERE id = NEW.id;
    UPDATE {s}.unrecorded_changes SET gesture_id = NEW.id WHERE gesture_id IS NULL;
    RETURN NULL;
END $$;
CREATE TRIGGER claim_changes AFTER INSERT ON gestures
FOR EACH ROW WHEN ({is_annotator}) EXECUTE FUNCTION claim_changes();

CREATE FUNCTION verify_change() {trigger} AS $$
DECLARE
    r jsonb := coalesce(NEW.after, NEW.before);
    wanted jsonb := {s}.key_of_row(NEW.table_name, r);
    word text := r ->> CASE NEW.table_name {word_columns} END;
    noted {s}.unrecorded_changes;
BEGIN
    DELETE FROM {s}.unrecorded_changes
    WHERE row_key = wanted
        AND id = (SELECT min(id) FROM {s}.unrecorded_changes WHERE row_key = wanted)
    RETURNING * INTO noted;
    IF NOT FOUND OR noted.gesture_id IS DISTINCT FROM NEW.gesture_id
        OR noted.before::jsonb IS DISTINCT FROM NEW.before::jsonb
        OR noted.after::jsonb IS DISTINCT FROM NEW.after::jsonb
        OR word IS DISTINCT FROM NEW.word_id::text
        OR EXISTS (SELECT FROM {s}.changes
            WHERE gesture_id = NEW.gesture_id AND number >= NEW.number)
    THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'the history does not say what was changed in ' || NEW.table_name;
    END IF;
    -- Equal JSON can be spelt so that Python reads it otherwise, such as an id with a point.
    NEW.before := noted.before;
    NEW.after := noted.after;
    RETURN NEW;
END $$;
CREATE TRIGGER verify_change BEFORE INSERT ON changes
FOR EACH ROW WHEN ({is_annotator}) EXECUTE FUNCTION verify_change();

CREATE FUNCTION require_history() {trigger} AS $$
BEGIN
    IF EXISTS (SELECT FROM {s}.unrecorded_changes WHERE row_key = NEW.row_key) THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'a change to ' || (NEW.row_key ->> 0) || ' is missing from the history';
    END IF;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER require_history AFTER INSERT ON unrecorded_changes
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION require_history();

-- The server cannot work out an analysis's id. Whoever took one for other content must not
-- thereby change what colleagues decide.
CREATE FUNCTION verify_analysis() {trigger} AS $$
BEGIN
    IF EXISTS (SELECT FROM {s}.analyses WHERE id = NEW.id AND content <> NEW.content) THEN
        RAISE insufficient_privilege USING
            MESSAGE = 'another analysis is stored under the id ' || NEW.id;
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER verify_analysis BEFORE INSERT ON analyses
FOR EACH ROW EXECUTE FUNCTION verify_analysis();

-- Or anyone could attach them to a table of their own.
REVOKE ALL ON FUNCTION note_change, claim_changes, verify_change, require_history, verify_analysis
FROM PUBLIC;
"""

# The places at which the journal has seen a word or a sentence, which may be gone by now.
_FORMER_PLACES = """
CREATE INDEX IF NOT EXISTS changes_by_sentence ON changes ((coalesce(after, before)::jsonb -> 'id'))
WHERE table_name = 'sentences';

CREATE FUNCTION former_places(kind text, wanted bigint) RETURNS TABLE (home bigint, place bigint)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
        SELECT (side::jsonb ->> 'text_id')::bigint, (side::jsonb ->> 'position')::bigint FROM (
            SELECT before, after FROM {s}.changes
            WHERE kind = 'words' AND table_name = 'words' AND word_id = wanted
            UNION ALL SELECT before, after FROM {s}.changes
            WHERE kind = 'sentences' AND table_name = 'sentences'
                AND coalesce(after, before)::jsonb -> 'id' = to_jsonb(wanted)
        ) AS seen, LATERAL (VALUES (before), (after)) AS sides (side) WHERE side IS NOT NULL;
END $$;
"""

FUNCTIONS = (
    *("former_places", "key_of_row", "note_change", "claim_changes", "verify_change"),
    *("require_history", "verify_analysis"),
)
TABLE = "unrecorded_changes"


def statements(schema: str, journaled: Sequence[Table]) -> Iterator[str]:
    """The SQL that makes annotators record their changes to those tables."""
    yield _FORMER_PLACES.format(s=schema)
    yield _JOURNAL.format(
        s=schema,
        trigger=_TRIGGER,
        is_annotator=IS_ANNOTATOR,
        loading=LOADING,
        keys=" ".join(f"WHEN '{each.name}' THEN {_key(each)}" for each in journaled),
        word_columns=" ".join(
            f"WHEN '{each.name}' THEN '{each.info['word']}'"
            for each in journaled
            if "word" in each.info
        ),
    )
    for table in journaled:
        yield f"""CREATE TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON "{table.name}"
            FOR EACH ROW WHEN ({IS_ANNOTATOR}) EXECUTE FUNCTION note_change()"""


def _key(table: Table) -> str:
    columns = ", ".join(f"r -> '{column.name}'" for column in table.primary_key)
    return f"jsonb_build_array(table_name, {columns})"

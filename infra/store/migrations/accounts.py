"""Version 2: signing in by mail, links that open one seat, and addresses that are kept in one place only."""

from starledger.infra.store.migrations import PerDatabase, Step

# The tables that it adds.
TABLES: tuple[str, ...] = ("link_endings", "link_uses", "address_changes", "mail_requests")

_LOBBY: list[Step] = [
    # How often a player's seat links have been ended. The empty match id stands for all of their matches.
    """CREATE TABLE link_endings (
        player TEXT NOT NULL, match_id TEXT NOT NULL, endings INTEGER NOT NULL, PRIMARY KEY (player, match_id))""",
    # Which token's browser has opened which seat link, so that signing it out ends that link.
    """CREATE TABLE link_uses (
        player TEXT NOT NULL, token_id TEXT NOT NULL, match_id TEXT NOT NULL, generation INTEGER NOT NULL,
        PRIMARY KEY (player, token_id, match_id))""",
    # Version 1 did not note how a browser had signed in, so any of them may have come by any link.
    "INSERT INTO link_uses SELECT player, id, '', 0 FROM tokens WHERE kind = 'browser'",
    "ALTER TABLE sign_ins ADD COLUMN source TEXT NOT NULL DEFAULT 'player'",
    # The version of the match at which a line was said.
    "ALTER TABLE chat ADD COLUMN version INTEGER",
]

_CONFIRMATIONS: list[Step] = [
    # How many confirmation mails the player has asked for, and when the next is due, if one is.
    "ALTER TABLE contacts ADD COLUMN confirmations INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE contacts ADD COLUMN confirmation_due BIGINT",
    """UPDATE contacts SET confirmation_due = 0 WHERE address != '' AND confirmed = 0 AND NOT EXISTS (
        SELECT 1 FROM unconfirmed WHERE unconfirmed.address = contacts.address
        AND (sent = 1 OR unconfirmed.player != contacts.player))""",
    # For the rate of those mails: a keyed hash of the mailbox, who asked last, and when that mail is or was due.
    "DROP TABLE unconfirmed",
    """CREATE TABLE unconfirmed (
        mailbox TEXT PRIMARY KEY, player TEXT NOT NULL, mails INTEGER NOT NULL, due BIGINT NOT NULL)""",
]

_ADDRESSES: list[Step] = [
    # It rises when the address changes or its player signs out everywhere, and ends what has been mailed until then.
    "ALTER TABLE contacts ADD COLUMN epoch INTEGER NOT NULL DEFAULT 0",
    # A note names the epoch in place of the address. One about a former address gets none, so the new one is told.
    PerDatabase(
        sqlite="""UPDATE deliveries SET note = json_set(note, '$.to', CASE WHEN json_extract(note, '$.to') = (
            SELECT json_extract(wishes, '$.email') FROM contacts WHERE contacts.player = deliveries.player)
            THEN '0' ELSE '' END) WHERE kind = 'mail' AND json_extract(note, '$.to') IS NOT NULL""",
        postgres="""UPDATE deliveries SET note = jsonb_set(note::jsonb, '{to}', to_jsonb(
            CASE WHEN note::jsonb ->> 'to' = (
            SELECT wishes::jsonb ->> 'email' FROM contacts WHERE contacts.player = deliveries.player)
            THEN '0'::text ELSE '' END))::text WHERE kind = 'mail' AND note::jsonb ->> 'to' IS NOT NULL""",
    ),
    # A mail server's refusal, and the answer to a reply, may quote an address.
    """UPDATE deliveries SET failure = 'It could not be sent to a former address.'
        WHERE kind != 'webhook' AND failure LIKE '%@%' AND NOT EXISTS (
        SELECT 1 FROM contacts WHERE contacts.player = deliveries.player AND address != ''
        AND REPLACE(LOWER(failure), address, '') != LOWER(failure))""",
    "UPDATE letters SET remark = NULL WHERE player NOT IN (SELECT player FROM contacts WHERE confirmed = 1)",
    # The changes that can be reversed. `notice` has the old address, encrypted, until that has been told.
    """CREATE TABLE address_changes (
        player TEXT NOT NULL, epoch INTEGER NOT NULL, token_id TEXT NOT NULL, at BIGINT NOT NULL, notice TEXT,
        reversed INTEGER NOT NULL, PRIMARY KEY (player, epoch))""",
    # The keys of recent requests for a mail, so that a repeat sends no second one.
    "CREATE TABLE mail_requests (key_hash TEXT PRIMARY KEY, expires BIGINT NOT NULL)",
    "CREATE INDEX mail_requests_by_age ON mail_requests (expires)",
]

STEPS: list[Step] = [*_LOBBY, *_CONFIRMATIONS, *_ADDRESSES]

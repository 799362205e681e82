"""The store's tables, and the migration that brings version 1's up to date."""

from sqlite3 import Connection

VERSION = 2
APPLICATION_ID = int.from_bytes(b"Brko")

# Every row that is written gets a higher `serial` than the rest. Lists are ordered by that and not
# by `played_at`, since the clock may be wrong.
_RECORD = """serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, line TEXT NOT NULL,
    game TEXT NOT NULL, content TEXT NOT NULL, title TEXT NOT NULL, difficulty TEXT NOT NULL,
    status TEXT NOT NULL, stage INTEGER NOT NULL, score INTEGER NOT NULL, seconds INTEGER NOT NULL,
    rewound INTEGER NOT NULL, slowed INTEGER NOT NULL, played_at REAL NOT NULL, name TEXT NOT NULL,
    rules_version INTEGER NOT NULL, level_rewound INTEGER NOT NULL, level_slowed INTEGER NOT NULL,
    entered INTEGER NOT NULL, has_replay INTEGER NOT NULL, party TEXT NOT NULL"""
_TABLES = {
    "games": _RECORD,
    "saves": _RECORD,
    "save_parts": """id TEXT NOT NULL, position INTEGER NOT NULL, digest BLOB NOT NULL,
        packed BLOB NOT NULL, PRIMARY KEY (id, position)""",
    "progress": """level TEXT NOT NULL, stars INTEGER NOT NULL, seconds INTEGER NOT NULL,
        easy INTEGER NOT NULL, rewound INTEGER NOT NULL, slowed INTEGER NOT NULL,
        partner INTEGER NOT NULL, PRIMARY KEY (level, easy, rewound, slowed, partner)""",
    "ghosts": """course TEXT PRIMARY KEY, aided INTEGER NOT NULL, ticks INTEGER NOT NULL,
        track BLOB NOT NULL""",
    "runs": "serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, run TEXT NOT NULL",  # as JSON
}

# The hashes by which version 1 knew the campaign's levels, in order. They never change.
_FIRST_CAMPAIGN = (
    "1e68aa84d7c13798250db9c1", "089f7feac82af4640c43db28", "1065bda8f337ecb80cedda0a",
    "5e1cdfd31c76e469d81e132e", "6bfcff6360332efc9503abcb", "14a5f30220d9ed60d299c772",
    "79f7b7f5e7686dc7865965b7", "c023f5975854e126a95b9252", "dab6e0cd8952de94155ff1e0",
    "78037097efd8d5ceef8ad9ea", "8b09058f89ee866b7dcd6431", "be5d2acbdab6aca70d0aa97e",
    "427c97a09248510eea1c744c", "127a242d02841c69ec16947e", "fc1f41185dfba4fb172d5511",
    "2dc60d975be686348aadcad0", "e4f02477b1fc806731cea20b", "10729c27c06028a66f379b9d",
    "e822bae8b52d5ae976aa0a6c", "c80c8c4470944934251f37ac", "5d907cf70c0abec5ccf7b052",
    "b4a2990ce029a012102fc1b5", "886b1bc4b9f8019e79c84d5e", "c8fbcd55066e6ea68280b630",
    "ddc241ad4641fbf594371d50", "155e6eb857a045fd7801beb5", "4150c35582c4d04867f4e5da",
    "6822208b851b9426eaa32730", "86b8f73902dce9888cdd3ff9", "9597851271e15144226a275f",
    "17822a31d7316917231aa70c", "aeb9171f6350b5793f2e28ad", "e7d9a19de00a993d77a67e1e",
    "bded2bbd13e44fe1dc3eb522", "ec1be06d1086f6ca7fe32099", "742ee9fbe399692236eb8ddd",
    "6e4b74fb5a7b46191b7e97e1", "eda04263f1d2fe75a9e5c3ca", "37d41710e9deccd851ee645c",
    "5276c958bacb0da4e3ebda50",
)  # fmt: skip
VERSION_1_LEVELS = {
    identity: f"campaign/{number}" for number, identity in enumerate(_FIRST_CAMPAIGN, 1)
}


def create(db: Connection) -> None:
    """Make the empty tables, and stamp the store with its version."""
    for name, columns in _TABLES.items():
        db.execute(f"CREATE TABLE {name} ({columns})")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")


def migrate(db: Connection) -> None:
    """Move every row of a version 1 store into today's tables, inside the caller's transaction.

    Version 1 did not note what help a star had, so its stars count as won without any.
    """
    old_tables = "games", "saves", "save_parts", "progress"
    for name in old_tables:
        db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    create(db)
    record = """rowid, id, origin, game, content, title, difficulty, status, stage, score, seconds,
        rewound, slowed, played_at, name, 1, rewound, slowed"""
    db.execute(f"INSERT INTO games SELECT {record}, entered, has_replay, 'alone' FROM old_games")
    db.execute(f"INSERT INTO saves SELECT {record}, 0, 0, 'alone' FROM old_saves")
    db.execute(
        """INSERT INTO save_parts SELECT id, position, digest, packed
        FROM old_save_parts JOIN old_saves USING (slot)"""
    )
    db.execute("INSERT INTO progress SELECT level, stars, seconds, 0, 0, 0, 0 FROM old_progress")
    for identity, key in VERSION_1_LEVELS.items():
        db.execute("UPDATE progress SET level = ? WHERE level = ?", [key, identity])
    for name in old_tables:
        db.execute(f"DROP TABLE old_{name}")

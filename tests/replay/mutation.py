"""Replays as a forger would make them: well formed, with snapshots edited at random."""

from contextlib import suppress

import msgspec

from brickout.replay.recording import Chapter

NUMBERS = (0, 1, -1, 2, 3, 7, 255, 999, 10**4, 10**6, 2**31 - 1, -(2**31), 10**12, 2**63 - 1)


def mutated(value, chance):
    """With one thing changed, somewhere inside."""
    match value:
        case dict() if value:
            key = chance.choice(list(value))
            if chance.random() < 0.03:
                return {name: each for name, each in value.items() if name != key}
            if key == "snapshot" and isinstance(value[key], bytes) and chance.random() < 0.8:
                with suppress(msgspec.DecodeError):  # a state within the state
                    inner = mutated(msgspec.msgpack.decode(value[key]), chance)
                    return value | {key: msgspec.msgpack.encode(inner)}
            return value | {key: mutated(value[key], chance)}
        case list() if value and chance.random() < 0.8:
            at = chance.randrange(len(value))
            return [*value[:at], mutated(value[at], chance), *value[at + 1 :]]
        case list():
            return chance.choice(([], value[:-1], value * 2, value * 300))
        case bytes() if value and chance.random() < 0.85:
            content = bytearray(value)
            for _ in range(chance.randint(1, 4)):
                place = chance.randrange(min(len(content), chance.choice((8, len(content)))))
                content[place] = chance.choice((0, 1, 127, 128, 255, chance.randrange(256)))
            return bytes(content)
        case bytes():
            return chance.choice((b"", value[:-4], value + bytes(4), value * 2))
        case bool():
            return not value
        case int():
            return chance.choice((*NUMBERS, min(value + 1, 2**63), value // 2))
        case _:
            return chance.choice((None, "", "\x1b[2J\n" * 50, 5, [], {}))


def forged(replay, chance, ticks=120):
    """It claims older rules, so that no comparison cuts the play short."""
    chapter = chance.choice(replay.chapters)
    state = msgspec.msgpack.decode(chapter.snapshot)
    for _ in range(chance.randint(1, 2)):
        state = mutated(state, chance)
    commands = chance.choice((chapter.commands[: 10 * ticks], chance.randbytes(10 * ticks)))
    chapters = (Chapter(0, msgspec.msgpack.encode(state), commands),)
    return msgspec.structs.replace(replay, chapters=chapters)

"""Find one entrant's hands on a tape, without decoding any."""

import re

from engine.rules.kernel import MAX_PLAYERS
from engine.tapes.tape import Tape

NUMBER = rb"[\x80-\xff]*+[\x00-\x7f]"


def hands_of(tape: Tape, entrant: int) -> list[int]:
    high, low = divmod(entrant + 1, 128)
    written = re.escape(bytes([low | 128, high] if high else [low]))
    # Five numbers of heading, then how many are dealt in, then three numbers for each of them.
    tables = (rb"\x%02x(?:%s){0,%d}?" % (players + 1, NUMBER * 3, players - 1) for players in range(2, MAX_PLAYERS + 1))
    dealt_in = re.compile(b"%s(?:%s)%s" % (NUMBER * 5, b"|".join(tables), written)).match
    return [number for number, record in enumerate(tape.records, 1) if dealt_in(record)]

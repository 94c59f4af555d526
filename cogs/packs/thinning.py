"""Makes room for a long list of mixed words, such as a dictionary, by emptying the lines that give none."""

import io
import re

_LINE = re.compile(r"[^\r\n]+|[\r\n]+")
_TOP = 5_000  # characters that stay, since they show how the file is laid out


def thinned(text: str, length: int) -> bytes:
    """Rows keep their numbers. A line stays if it may hold a word of that length or is within quotes."""
    may_matter = re.compile(rf"(?<![a-z])[a-z]{{{length}}}(?![a-z])|[^\t -~]", re.IGNORECASE | re.ASCII)
    kept, is_quoted = io.BytesIO(), False
    for line in _LINE.finditer(text):
        was_quoted = is_quoted
        is_quoted ^= line[0].count('"') % 2 == 1
        if line.start() < _TOP or was_quoted or is_quoted or may_matter.search(line[0]):
            kept.write(line[0].encode())
    return kept.getvalue()

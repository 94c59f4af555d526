"""Text that comes from people: decoding their files, and cutting what is too long."""

from charset_normalizer import from_bytes


def decode(data: bytes, code_page: str | None = "cp1252") -> str | None:
    """Decodes what Notepad and spreadsheets write. Gives None if `data` is not text."""
    # Among all encodings, a short file is misread. Even two Russian words can pass for UTF-16 without its
    # mark, which is therefore tried only where there are zeros, as each of its line breaks has.
    unmarked = "utf_16_le" if b"\0" in data else code_page
    encodings = ["utf_8", "utf_16", "utf_32", *([unmarked] if unmarked else [])]
    matches = from_bytes(data, cp_isolation=encodings, threshold=1, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding == code_page, default=None)  # Unicode first
    return None if match is None else str(match)


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"

"""Text that comes from people: decoding their files, and cutting what is too long."""

# With one code page, what Notepad and spreadsheets write.
# Among all encodings, a short file with one accent is misread.
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_32"]


def decode(data: bytes, code_page: str | None = "cp1252") -> str | None:
    """The text, or None if `data` is not text."""
    from charset_normalizer import from_bytes  # 2.6 MB, which a bot that reads nobody's file never pays

    encodings = [*_UNICODE, code_page] if code_page else _UNICODE
    match = from_bytes(data, cp_isolation=encodings, threshold=1, preemptive_behaviour=False).best()
    return None if match is None else str(match)


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"

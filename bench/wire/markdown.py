"""Counts markdown elements as Discord's clients do, which draw nothing of a text after the 199th."""

import regex

MOST_DRAWN = 199
_ELEMENT = regex.compile(
    r"""
      \\[\W_]                                          # an escaped symbol, which is plain text
    | (?P<whole> ```.*?``` | `[^`]+`                   # code
        | <a?:\w+:\d+> | <[@\#t/][^>\n]+>              # a custom emoji, a mention or a time
        | <?https?://[^\s>)]+>?                        # a link
        | (?=\p{Extended_Pictographic} | \p{Regional_Indicator} | [\d\#*]\ufe0f)\X  # an emoji
        | ^(?:\#{1,3} | -\# | > | [-*] | \d+\.)[ ]     # a heading, small print, a quote or a list's item
      )
    | (?P<mark> \*\* | __ | ~~ | \|\| | \* | \b_ )(?P<inner>(?:\\.|[^\\])+?)(?P=mark)
    | \[(?P<inner>[^\]\n]+)\]\([^)\n]+\)
    """,
    regex.VERBOSE | regex.MULTILINE | regex.DOTALL,
)


def elements_in(text: str) -> int:
    """Each counts once, whatever its kind, and so does each that is inside another."""
    found = [match for match in _ELEMENT.finditer(text) if match["whole"] or match["inner"]]
    return sum(1 + elements_in(match["inner"] or "") for match in found)

"""The one rule for what people call a player, a hiding spot or a taught table."""

import re
import unicodedata

_JOINER = "\N{ZERO WIDTH JOINER}"
# Pasted text brings these along unseen, and a direction mark would turn the words around the name too.
_STRAYS = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# What follows an emoji's joiner, a skin tone and a flag's second half are drawn as part of what precedes.
_EMOJI_PARTS = re.compile(
    f"{_JOINER}[^\\w\\s]|[\U0001f3fb-\U0001f3ff]|[\U0001f1e6-\U0001f1ff](?=[\U0001f1e6-\U0001f1ff])"
)
# The longest emoji has ten code points.
_MOST_POINTS_EACH = 10


def tidy_name(typed: str) -> str:
    """One spelling for names that look alike. It is empty if nothing would be seen."""
    name = " ".join(unicodedata.normalize("NFC", _STRAYS.sub("", typed)).split())
    return name if _seen_length(name.replace(" ", "")) else ""


def is_name(name: str, longest: int | None = None) -> bool:
    """Whether it is a line of text, of at most `longest` characters as a reader counts them.

    `str.isprintable` would refuse the joiners of Persian and of emoji, and any emoji newer than Python.
    """
    if not name.strip() or any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in name):
        return False
    return longest is None or (_seen_length(name) <= longest and len(name) <= _MOST_POINTS_EACH * longest)


def _seen_length(name: str) -> int:
    return sum(unicodedata.category(each) not in ("Cf", "Me", "Mn") for each in _EMOJI_PARTS.sub("", name))

"""Names and payloads from the network, made harmless."""


def printable(text: str) -> str:
    """Spell out whatever could steer a terminal or end a line. The escapes are also TOML's."""
    return "".join(character if character.isprintable() else _escape(ord(character)) for character in text)


def _escape(code: int) -> str:
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"

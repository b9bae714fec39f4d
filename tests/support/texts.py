"""Seeded texts that are hard to quote. The commands among them are harmless if they do run."""

PIECES = [
    *"'\"`\\$&|;<>(){}[]*?~#!%+=,:/@^- \t\n", *"‘’‚‛“”„\x7f\x85\xa0\u2028\ufeff\x1b",
    "a", "é", "技", "🎉", "$(echo x)", "`echo x`", "$HOME", "$&", "{text}", "%41", "\\n", "null",
    "true", "010", "- ", ": ", " #", "---", "'''", '"""', "//example.org", "javascript:",
]  # fmt: skip


def awkward_texts(random, count):
    mixed = ["".join(random.choices(PIECES, k=random.randint(2, 8))) for _ in range(count)]
    return [*PIECES, *mixed][:count]

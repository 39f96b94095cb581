"""The least that is worth training on."""

DOCUMENTS = 10
VERDICTS = 100
HELD_OUT = 5

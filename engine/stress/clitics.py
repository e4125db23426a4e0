"""Short words that lean on their neighbours and carry no stress, though dictionaries mark them."""

_SLOVENIAN = """
    sem si je sva sta smo ste so bi bom boš bo
    se me te ga jo mi ti mu ji jih jim nas nam vam
    na za po od do iz ob o pri pod nad pred med čez brez
    in pa ter a da če ki ko ker kot ne ali
"""
_RUSSIAN = """
    на за по от до из об о у во со ко при под над без для про
    и а но не ни же ли бы
"""

CLITICS = frozenset((_SLOVENIAN + _RUSSIAN).split())

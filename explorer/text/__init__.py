"""Words for people: translation, lists and number formats. It imports no other layer."""

from explorer.text.errors import InputError, TransientError
from explorer.text.languages import LANGUAGES, current_language, in_language
from explorer.text.messages import Message, ntr, tr, translate, translating
from explorer.text.numbers import format_number, format_point, truncate
from explorer.text.phrases import (
    coef_name,
    format_list,
    format_percent,
    notation,
    quoted,
    sentences,
)

__all__ = [
    "LANGUAGES",
    "InputError",
    "Message",
    "TransientError",
    "coef_name",
    "current_language",
    "format_list",
    "format_number",
    "format_percent",
    "format_point",
    "in_language",
    "notation",
    "ntr",
    "quoted",
    "sentences",
    "tr",
    "translate",
    "translating",
    "truncate",
]

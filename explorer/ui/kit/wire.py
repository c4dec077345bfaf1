"""Frames as JSON."""

from collections.abc import Container, Mapping

import msgspec
import numpy as np

from explorer.text import Message, translate
from explorer.ui.kit.typeset import Latex


def to_json(
    frame: Mapping[str, object], already_typeset: Container[str] = (), dtype: str = "f8"
) -> str:
    """Adds `formulas`: the markup of each formula in the frame that the reader does not have.

    Arrays travel in Plotly's binary form, which is both exact and quick to write.
    """
    formulas, stored = {}, np.dtype(f"<{dtype}")

    def plain(value: object) -> object:
        if isinstance(value, Message):
            return translate(value)
        if isinstance(value, Latex):
            value = value.in_current_symbol()
            if value.source not in already_typeset:
                formulas[value.source] = value.markup()
            return value.source
        if isinstance(value, np.generic):
            return value.item()
        # msgspec writes bytes in base64.
        return {"dtype": dtype, "bdata": np.asarray(value, stored).tobytes()}

    # `formulas` comes last, so it is full by the time it is written.
    return msgspec.json.encode({**frame, "formulas": formulas}, enc_hook=plain).decode()

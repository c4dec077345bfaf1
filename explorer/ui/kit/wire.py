"""Frames as JSON."""

from collections.abc import Container, Mapping
from threading import Lock

import msgspec
import numpy as np

from explorer.text import Message, translate
from explorer.ui.kit.typeset import Latex, typeset

# ziamath reads its font through one shared cursor, and frames may be drawn on several threads.
_typesetter = Lock()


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
            if value.source not in already_typeset:
                with _typesetter:
                    formulas[value.source] = typeset(value.source)
            return value.source
        if isinstance(value, np.generic):
            return value.item()
        # msgspec writes bytes in base64.
        return {"dtype": dtype, "bdata": np.asarray(value, stored).tobytes()}

    # `formulas` comes last, so it is full by the time it is written.
    return msgspec.json.encode({**frame, "formulas": formulas}, enc_hook=plain).decode()

"""What each sentence claims, in a module for each page.

`CLAIMS` maps the key in `tr(…, claim=key)` to a function of the frame `s` and the arguments `a`. A
number among those equals whatever would round to it, and `a.figure` names the figure that holds
the words. A table's claim is its label's, and is given `a.rows`. The key "" is for all sentences
that have no other.
"""

from importlib import import_module
from importlib.util import find_spec

from tests.truth.claims import shared


def claim_for(path, message):
    """The page's own claim, or else one for words that pages share."""
    name = f"{__name__}.{path or 'explore'}"
    claims = shared.CLAIMS | (import_module(name).CLAIMS if find_spec(name) else {})
    return claims.get(message.claim) or claims.get("")

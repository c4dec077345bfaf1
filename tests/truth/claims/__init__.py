"""What each sentence claims, in a module for each page.

`CLAIMS` maps the key in `tr(…, claim=key)` to a function of the frame `s` and the arguments `a`. A
number among those equals whatever would round to it, and `a.figure` names the figure that holds
the words. A table's claim is its label's, and is given `a.rows`. The key "" is for all sentences
that have no other.
"""

from importlib import import_module
from importlib.util import find_spec


def claim_for(path, message):
    """The page's own claim, or else one for words that pages share."""
    for name in (f"{__name__}.{path or 'explore'}", f"{__name__}.shared"):
        claims = import_module(name).CLAIMS if find_spec(name) else {}
        # Keys that are a template's first words, and the key "".
        worded = (key for key in claims if not (key.isidentifier() and key.islower()))
        starts = [key for key in worded if message.template.startswith(key)]
        if message.claim in claims and message.claim:
            return claims[message.claim]
        if starts:
            return claims[max(starts, key=len)]
    return None

"""What each sentence claims, in a module for each page.

`CLAIMS` maps a template's first words to a function of the frame `s` and the arguments `a`. A
number among those equals whatever would round to it, and `a.figure` names the figure that holds
the words. A table's claim is under its label, and is given `a.rows`.
"""

from importlib import import_module
from importlib.util import find_spec


def claim_for(path, template):
    """The page's own claim, or else one for words that pages share."""
    for name in (f"{__name__}.{path or 'explore'}", f"{__name__}.shared"):
        claims = import_module(name).CLAIMS if find_spec(name) else {}
        if keys := [key for key in claims if template.startswith(key)]:
            return claims[max(keys, key=len)]
    return None

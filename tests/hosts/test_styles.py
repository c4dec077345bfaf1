"""Rules that the oldest supported browsers would drop without a word."""

import re

from explorer.hosts.assets import stylesheet


def test_each_mask_has_its_prefixed_twin_for_chrome_before_120():
    css = stylesheet()
    assert len(re.findall(r"[ {]mask:", css)) == css.count("-webkit-mask:") > 0


def test_no_underline_is_styled_in_the_shorthand_that_safari_lacks_before_26_2():
    assert re.findall(r"text-decoration: [\w-]+ [^;]+", stylesheet()) == []

"""Makes the two fonts of saved figures from the page's variable Source Sans.

A PDF cannot embed a variable font but as Type 3, so these are fixed weights, cut down to Latin,
Greek, Cyrillic and some mathematics. The Open Font License asks that such a copy be renamed.
Run `pip install fonttools brotli`, and then `python -m tests.figure_fonts`.
"""

from io import BytesIO
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FOLDER = Path(__file__).parents[1] / "explorer/plotting/drawing"
CHARACTERS = "20-7e,a0-17f,384-3ce,400-45f,1d40,2010-2032,2070-208e,20ac,2190-2265,25a0-25cf"


def make(source):
    for weight, style in ((400, "Regular"), (600, "Semibold")):
        fixed = instantiateVariableFont(TTFont(BytesIO(source)), {"wght": weight})
        options = subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 4, 6, 13])
        options.drop_tables += ["STAT", "BASE", "GDEF", "GPOS", "GSUB"]
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
        cutter.subset(fixed)
        names = {1: "Normball Sans", 4: f"Normball Sans {style}", 6: f"NormballSans-{style}"}
        for record in fixed["name"].names:
            record.string = names.get(record.nameID, record.string)
        fixed.flavor = None
        fixed.save(FOLDER / f"{names[6]}.ttf")


if __name__ == "__main__":
    from explorer.hosts.assets import font

    make(font())

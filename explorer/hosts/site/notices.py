"""The licence notices of the other people's work that a site or a live file carries."""

import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from explorer.data.examples import EXAMPLES
from explorer.hosts.site.pins import PINS, PYODIDE, PYTHON, Pin
from explorer.hosts.site.runtime import wheel_files

_SUMMARY = f"""\
Norm Ball Explorer is under the MIT licence. This copy also holds the following.

Pyodide {PYODIDE.version}, © the Pyodide contributors and Mozilla, under the Mozilla Public
License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at https://github.com/pyodide/pyodide.
It includes Python {PYTHON}, © the Python Software Foundation, under the PSF License;
Emscripten's runtime, © the Emscripten authors, under the MIT licence; and libffi. Python's library
is compiled to bytecode, without the modules that are not used.

plotly.js, © Plotly, Inc., under the MIT licence. Its file begins with its own notice.

The fonts Source Sans (© Adobe) and STIX Two Math (© the STIX Fonts Project Authors), under the SIL
Open Font License 1.1 (https://openfontlicense.org), whose text follows.

latex2mathml's symbol table, unimathsymbols.txt, © 2011 Günter Milde, unchanged, under the LaTeX
Project Public License 1.3 or later (https://www.latex-project.org/lppl.txt).

The Python packages whose licences follow, and these data sets:
"""


def notices(pins: tuple[Pin, ...] = PINS) -> str:
    texts = {
        name: content.decode()
        for name, content in wheel_files(pins).items()
        if ".dist-info/licenses/" in name or name.endswith(".dist-info/LICENSE")
    }
    # Some of the data sets come from scikit-learn.
    for package in ("plotly", "scikit-learn"):
        files = distribution(package).files or ()
        texts |= {str(file): file.read_text("utf-8") for file in files if "licenses" in file.parts}
    kept = sorted(Path(__file__).with_name("licences").iterdir())
    texts |= {path.stem: path.read_text(encoding="utf-8") for path in kept}
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    if python.exists():
        texts["Python"] = python.read_text(encoding="utf-8")
    credits = "".join(f"\n{each.label}: {each.credit}" for each in EXAMPLES.values())
    licences = "".join(f"\n\n==== {name}\n\n{text}" for name, text in texts.items())
    return _SUMMARY + credits + licences

"""What the browser's Python is made of. A new version needs its file's hash."""

from dataclasses import dataclass

PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    sha256: str

    @property
    def file(self) -> str:
        return f"{self.name}-{self.version}.download"


PYODIDE = Pin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
PINS = (
    PYODIDE,
    Pin("cachetools", "8.0.5", "bfde872a3964b249d4d8ff61a426010e44b2fa95c1984685831f84ceb678dca6"),
    Pin(
        "latex2mathml", "3.81.1", "c337668441b71c819b6733905a8058ba9a9d767bae11a0c5fdacb3aff31361bd"
    ),
    Pin("msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Pin("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Pin("ziafont", "0.11", "b62132be3da9667a80d048ab5498f107e49761722b69965788c2c747a38e7373"),
    Pin("ziamath", "0.13", "67a9b9714101fc90c2d6d0328e578f3ac311fb007644f2bbb9314ba2bc1c1459"),
)
# Fetched by the browser only when a file is opened.
READER_PINS = (
    Pin("chardet", "7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    Pin(
        "python-calamine",
        "0.12.0",
        "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    ),
)

"""`normball site`: the explorer as plain files, for any static host and any sub-path."""

import json
from hashlib import sha256
from html import escape
from itertools import product
from pathlib import Path

from tqdm import tqdm

from explorer.hosts.assets import PLOTLY, WEB, font, font_face, modules, script, stylesheet
from explorer.hosts.site.folder import check_folder, write_folder
from explorer.hosts.site.notices import notices
from explorer.hosts.site.runtime import Files, runtime
from explorer.plotting.theme import THEMES
from explorer.text import LANGUAGES, tr, translate
from explorer.ui.frames import reply
from explorer.ui.navigation import PAGES, TITLE, navigation

_NO_SCRIPT = tr("Norm Ball Explorer needs JavaScript.")


def build_site(folder: Path) -> None:
    check_folder(folder)
    python = {f"{name}.bin": content for name, content in runtime().items()}
    scripts = [*modules("site/site.js"), "python/python-worker.js"]
    assets = python | _first_frames() | {name: (WEB / name).read_bytes() for name in scripts}
    assets |= {
        "plotly.min.js": (PLOTLY / "plotly.min.js").read_bytes(),
        "font.woff2": font(),
        "style.css": (font_face("font.woff2") + stylesheet()).encode(),
        "icon.svg": (WEB / "icon.svg").read_bytes(),
    }
    # A new edition has new addresses, so no browser mixes its files with those of an old one.
    edition = f"assets-{sha256(b''.join(assets.values())).hexdigest()[:10]}"
    files = {f"{edition}/{name}": content for name, content in assets.items()}
    files["THIRD-PARTY-NOTICES.txt"] = notices().encode()
    for path in PAGES:
        files[f"{path}/index.html".lstrip("/")] = _page(path, edition, list(python)).encode()
    kept = json.dumps({"edition": edition, "files": list(files)})
    worker = script("site/service-worker.js")
    files["service-worker.js"] = f"self.site = {kept};\n{worker}".encode()
    write_folder(folder, files)


def _first_frames() -> Files:
    """Each page as it opens, to show while Python starts."""
    wanted = list(product(PAGES, THEMES, LANGUAGES))
    return {
        f"{path}-{theme}-{language}.json": reply(
            json.dumps({"id": 0, "page": path, "link": "", "theme": theme, "language": language})
        ).encode()
        for path, theme, language in tqdm(wanted, desc=tr("Drawing each page"), unit="page")
    }


def _page(path: str, edition: str, python: list[str]) -> str:
    assets = f"../{edition}" if path else edition
    icon = (WEB / "icon.svg").read_text(encoding="utf-8")
    settings = json.dumps(
        {"pages": {each: navigation(each, icon) for each in PAGES}, "python": python}
    )
    settings = settings.replace("<", "\\u003c")
    preloads = "\n".join(
        f'<link rel="modulepreload" href="{assets}/{name}">' for name in modules("site/site.js")
    )
    return f"""<!doctype html>
<html lang="en" class="nb-site">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{TITLE}</title>
<link rel="icon" href="{assets}/icon.svg">
<link rel="stylesheet" href="{assets}/style.css">
<link rel="preload" as="script" href="{assets}/plotly.min.js">
<link rel="preload" as="font" href="{assets}/font.woff2" crossorigin>
{preloads}
<script type="application/json" id="site">{settings}</script>
<script type="module" src="{assets}/site/site.js"></script>
<body>
<header></header>
<main><noscript>{escape(translate(_NO_SCRIPT))}</noscript></main>
</html>
"""

"""`normball site`: the explorer as plain files, for any static host and any sub-path."""

import json
from hashlib import sha256
from html import escape
from itertools import product
from pathlib import Path

from tqdm import tqdm

from explorer.hosts.assets import (
    PLOTLY,
    WEB,
    data_url,
    font,
    font_face,
    guard,
    modules,
    script,
    stylesheet,
)
from explorer.hosts.site.folder import check_folder, write_folder
from explorer.hosts.site.notices import notices
from explorer.hosts.site.pins import PINS, READER_PINS
from explorer.hosts.site.runtime import Files, reader, runtime
from explorer.hosts.site.uploads import SiteHost
from explorer.plotting.theme import THEMES
from explorer.text import LANGUAGES, tr, translate
from explorer.ui.frames import reply
from explorer.ui.kit.layout import TITLE
from explorer.ui.navigation import PAGES, navigation

_NO_SCRIPT = tr("Norm Ball Explorer needs JavaScript.")


def build_site(folder: Path) -> None:
    check_folder(folder)
    python = runtime()
    scripts = [*modules("site/site.js"), "python/python-worker.js"]
    assets = {f"{name}.bin": content for name, content in python.items()}
    assets |= _previews() | {name: (WEB / name).read_bytes() for name in scripts}
    assets |= {
        "reader.bin": reader(),
        "plotly.min.js": (PLOTLY / "plotly.min.js").read_bytes(),
        "font.woff2": font(),
        "style.css": (font_face("font.woff2") + stylesheet()).encode(),
    }
    # A new edition has new addresses, so no browser mixes its files with those of an old one.
    edition = f"assets-{sha256(b''.join(assets.values())).hexdigest()[:10]}"
    files = {f"{edition}/{name}": content for name, content in assets.items()}
    files["THIRD-PARTY-NOTICES.txt"] = notices(PINS + READER_PINS).encode()
    sizes = {name: len(content) for name, content in python.items()}
    for path in PAGES:
        files[f"{path}/index.html".lstrip("/")] = _page(path, edition, sizes).encode()
    on_demand = (f"{edition}/ready/", f"{edition}/reader.bin")
    offline = [name for name in files if not name.startswith(on_demand)]
    kept = json.dumps({"edition": edition, "files": offline})
    files["service-worker.js"] = f"self.site = {kept};\n{script('site/service-worker.js')}".encode()
    write_folder(folder, files)


def _previews() -> Files:
    """Each tab and each step of the course as it opens, to show while Python starts."""
    openings = [
        (path, *each) for path, page in PAGES.items() for each in enumerate(page.openings())
    ]
    files = {}
    for path, index, link in tqdm(openings, desc=tr("Drawing each page"), unit="page"):
        for theme, language in product(THEMES, LANGUAGES):
            request = {"id": 0, "page": path, "link": link, "theme": theme, "language": language}
            name = f"ready/{path}-{index}-{theme}-{language}.json"
            files[name] = reply(json.dumps(request), SiteHost().visited).encode()
    return files


def _page(path: str, edition: str, python: dict[str, int]) -> str:
    assets = f"../{edition}" if path else edition
    icon = (WEB / "icon.svg").read_text(encoding="utf-8")
    site = {
        "pages": {each: navigation(each, icon) for each in PAGES},
        "openings": {each: page.openings() for each, page in PAGES.items()},
        "python": python,
    }
    settings = json.dumps(site, ensure_ascii=False).replace("<", "\\u003c")
    preloads = "\n".join(
        f'<link rel="modulepreload" href="{assets}/{name}">' for name in modules("site/site.js")
    )
    return f"""<!doctype html>
<html lang="en" class="nb-site">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>{TITLE}</title>
<link rel="icon" href="{data_url("image/svg+xml", icon.encode())}">
<body>
<header></header>
<main><noscript>{escape(translate(_NO_SCRIPT))}</noscript></main>
<script>{guard()}normballGuard.watch();</script>
<link rel="stylesheet" href="{assets}/style.css">
{preloads}
<link rel="preload" as="font" href="{assets}/font.woff2" crossorigin>
<script type="application/json" id="site">{settings}</script>
<script type="module" src="{assets}/site/site.js"></script>
</html>
"""

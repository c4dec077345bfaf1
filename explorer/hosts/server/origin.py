"""Which requests the `_live/` routes take, by the settings that govern Streamlit's own socket.

Streamlit also trusts any page on localhost or on this computer's addresses, which it asks a site on
the internet for. Here such a page must be listed like any other.
"""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from streamlit import config
from streamlit.url_util import get_hostname
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed


def is_allowed(connection: HTTPConnection) -> bool:
    """Browsers let any site send requests to this one, but always say which site asked."""
    origin, host = connection.headers.get("origin"), connection.headers.get("host", "")
    if not is_host_allowed(host):
        return False
    if origin is None or not config.get_option("server.enableCORS"):
        return True
    listed = [each.strip() for each in config.get_option("server.corsAllowedOrigins")]
    if config.is_manually_set("browser.serverAddress"):
        listed.append(config.get_option("browser.serverAddress"))
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    return parts.netloc.lower() == host.lower() or parts.hostname in map(get_hostname, listed)

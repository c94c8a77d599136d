"""Keeping other sites away from the page, and the page away from them."""

import re

from flask import Response, abort, request

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
        " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, browsers would send our own forms from the origin "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
FIGURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
MANUAL_POLICY = "default-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"


def refuse_foreign() -> None:
    host = request.headers.get("Host", "")
    own = f"http://{host}"
    if (
        not _OWN_HOST.fullmatch(host)
        or request.headers.get("Origin", own) != own
        or request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    ):
        text = "situcrete answers only its own page. Type the address that it printed into the address bar."
        abort(Response(text, 403, mimetype="text/plain"))


def add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response

"""The web server: its routes, the checks and headers of every request, and starting and stopping."""

import mimetypes
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from retro.runtime.live import Warn
from retro.web.server import limits
from retro.web.server.address import Address
from retro.web.server.background import BackgroundQueue
from retro.web.server.host_routes import HostRoutes
from retro.web.server.play_routes import PlayRoutes
from retro.web.server.store import ID_PATTERN, Store
from retro.web.server.table import Shared
from retro.web.server.tables import Tables
from retro.web.server.workers import Workers

PAGE_FOLDER = Path(__file__).parents[1] / "page"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob: data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "retro",
}
_WELCOME = "This is a server of retro-wargames. To play, open the link that its host has sent you.\n"
_STOP_SECONDS = 2


@asynccontextmanager
async def serving(
    listener: socket.socket, address: Address, store: Store, workers: int, warn: Warn
) -> AsyncIterator[Tables]:
    """Serve on a listening socket while the block lasts. Afterwards every table is saved."""
    tables = Tables(Shared(store, BackgroundQueue(), Workers(workers), warn))
    runner = web.AppRunner(_application(tables, address), access_log=None, shutdown_timeout=_STOP_SECONDS)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield tables
    finally:
        await runner.cleanup()
        tables.shared.workers.close()


def _application(tables: Tables, address: Address) -> web.Application:
    @web.middleware
    async def check_sender(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not address.accepts(request.headers.get("Host", ""), request.headers.get("Origin")):
            raise web.HTTPForbidden(text="This server is not known by that address. Its host can give it one: --url")
        return await handler(request)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    async def close_tables(application: web.Application) -> None:
        await tables.close()

    # Base64 makes four bytes of three.
    application = web.Application(middlewares=[check_sender], client_max_size=limits.UPLOAD_BYTES * 3 // 2)
    application.on_response_prepare.append(add_headers)
    application.on_shutdown.append(close_tables)
    host_key = tables.shared.store.host_key()
    play, host = PlayRoutes(tables, host_key), HostRoutes(tables, address, host_key)
    table = f"/table/{{table:{ID_PATTERN}}}/"
    seat = table + "seats/{seat:[0-9]}/"
    application.add_routes(
        [
            web.get("/", _welcome),
            *(web.get(f"/page/{path.name}", _file(path)) for path in PAGE_FOLDER.glob("*.*")),
            web.get(table, _file(PAGE_FOLDER / "table.html")),
            web.get(table + "socket", play.socket),
            web.get(table + "recording", play.recording),
            web.get("/host/", _file(PAGE_FOLDER / "host.html")),
            web.get("/host/games", host.guarded(host.games)),
            web.get("/host/tables", host.guarded(host.tables)),
            web.post("/host/tables", host.guarded(host.make)),
            web.post(seat + "player", host.guarded(host.give_seat)),
            web.post(seat + "link", host.guarded(host.renew_link)),
            web.get(seat + "qr", host.guarded(host.qr_code)),
            web.delete(table, host.guarded(host.delete)),
        ]
    )
    return application


def _file(path: Path) -> Handler:
    # Python's own table of types, since Windows's may call a script plain text, which a browser then refuses.
    content_type = mimetypes.MimeTypes().guess_type(path.name)[0] or "application/octet-stream"

    async def handle(request: web.Request) -> web.Response:
        return web.Response(body=path.read_bytes(), content_type=content_type, charset="utf-8")

    return handle


async def _welcome(request: web.Request) -> web.Response:
    return web.Response(text=_WELCOME)

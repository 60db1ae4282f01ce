"""What stands before Streamlit's routes and ours where there is sign-in. It makes signing out take effect."""

from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import config
from streamlit.url_util import make_url_path
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME

from pptgraph.errors import PptgraphError
from pptgraph.ui.sign_in import claims_in_cookie, has_sign_in, is_in_force, sign_out

# Streamlit would serve these to anyone.
_FILE_PATHS = ("media/", "_stcore/upload_file/")
_VISITOR_PATHS = ("api/", "_stcore/stream")
_SIGN_OUT_PATH = "auth/logout"


class SignInGate:
    """Middleware. A cookie stays valid for Streamlit after its user has signed out, and an open tab stays signed in."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not has_sign_in() or not _is_under(scope, *_FILE_PATHS, *_VISITOR_PATHS, _SIGN_OUT_PATH):
            await self._app(scope, receive, send)
            return
        try:
            is_signed_in = await _is_signed_in(scope)
            if is_signed_in and _is_under(scope, _SIGN_OUT_PATH):
                await run_in_threadpool(sign_out, claims_in_cookie(HTTPConnection(scope)))
        except PptgraphError:  # Without the database, nobody can be told from someone who has signed out.
            await _refusal(scope, HTTPStatus.SERVICE_UNAVAILABLE)(scope, receive, send)
            return

        if is_signed_in and scope["type"] == "websocket":
            await self._app(scope, _until_signed_out(scope, receive, send), send)
        elif is_signed_in:
            await self._app(scope, receive, send)
        elif _is_under(scope, *_FILE_PATHS):
            await _refusal(scope, HTTPStatus.UNAUTHORIZED)(scope, receive, send)
        else:
            await self._app(_without_sign_in(scope), receive, send)


def _is_under(scope: Scope, *paths: str) -> bool:
    base_path = config.get_option("server.baseUrlPath")
    return any(scope.get("path", "").startswith(make_url_path(base_path, path)) for path in paths)


async def _is_signed_in(scope: Scope) -> bool:
    return await run_in_threadpool(is_in_force, claims_in_cookie(HTTPConnection(scope)))


def _until_signed_out(scope: Scope, receive: Receive, send: Send) -> Receive:
    """Every tab asks for news every few seconds. One that is cut off connects again, and is shown the way in."""

    async def checked_receive() -> Message:
        message = await receive()
        try:
            if message["type"] != "websocket.receive" or await _is_signed_in(scope):
                return message
        except PptgraphError:
            pass
        await WebSocketClose()(scope, receive, send)
        return {"type": "websocket.disconnect", "code": 1000}

    return checked_receive


def _without_sign_in(scope: Scope) -> Scope:
    cookies = HTTPConnection(scope).cookies
    others = [f"{name}={value}" for name, value in cookies.items() if not name.startswith(USER_COOKIE_NAME)]
    stripped_scope = dict(scope)
    MutableHeaders(scope=stripped_scope)["cookie"] = "; ".join(others)
    return stripped_scope


def _refusal(scope: Scope, status: HTTPStatus) -> ASGIApp:
    return WebSocketClose() if scope["type"] == "websocket" else Response(status.phrase, status)

"""An OpenID Connect provider on loopback. It signs in whoever `user` names, with no questions."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.user, self.nonce = f"http://127.0.0.1:{self.server_port}", "", ""
        self.key = RSAKey.generate_key(2048, {"kid": "1"})
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def write_secrets(self, site_url):
        settings = {
            "redirect_uri": f"{site_url}/oauth2callback",
            "cookie_secret": "a-secret-that-is-only-for-this-test",
            "client_id": "pptgraph",
            "client_secret": "secret",
            "server_metadata_url": f"{self.url}/metadata",
        }
        Path(".streamlit").mkdir()
        Path(".streamlit/secrets.toml").write_text(
            "[auth]\n" + "".join(f'{name} = "{own}"\n' for name, own in settings.items())
        )


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def _send(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        server, query = self.server, dict(parse_qsl(urlsplit(self.path).query))
        if self.path.startswith("/authorization_endpoint"):
            server.nonce = query["nonce"]
            self._send({}, 302, Location=f"{query['redirect_uri']}?{urlencode({'code': '1', 'state': query['state']})}")
        elif self.path == "/jwks_uri":
            self._send({"keys": [server.key.as_dict(private=False)]})
        else:
            places = {name: f"{server.url}/{name}" for name in ("authorization_endpoint", "token_endpoint", "jwks_uri")}
            self._send({"issuer": server.url, **places})

    def do_POST(self):
        server, now = self.server, int(time.time())
        self.rfile.read(int(self.headers["Content-Length"]))
        claims = {
            "iss": server.url,
            "sub": server.user,
            "aud": "pptgraph",
            "iat": now,
            "exp": now + 600,
            "nonce": server.nonce,
        }
        token = jwt.encode({"alg": "RS256", "kid": "1"}, claims, server.key)
        self._send({"access_token": "a", "token_type": "Bearer", "id_token": token})

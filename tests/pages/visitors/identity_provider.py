"""A small OpenID Connect provider on loopback, which can be told to issue bad tokens."""

import base64
import hashlib
import json
import secrets
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT_ID, CLIENT_SECRET = "keyjury", "a-secret"
KEY, OTHER_KEY = (RSAKey.generate_key(2048, {"kid": "1"}) for _ in range(2))


class Provider(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoints)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.authentication = "client_secret_basic"
        self.signing_key = KEY
        self.scopes = ["openid"]  # as at ORCID
        self._grants = {}

    def metadata(self):
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "scopes_supported": self.scopes,
            "token_endpoint_auth_methods_supported": [self.authentication],
            "id_token_signing_alg_values_supported": ["RS256"],
        }

    def answer(self, authorization_url, **claims):
        """Act as the person at the provider's page, and return the address that it sends them back to."""
        asked = dict(parse_qsl(urlsplit(authorization_url).query))
        code = secrets.token_hex()
        self._grants[code] = (asked, claims)
        outcome = {"code": code} if claims else {"error": "access_denied"}
        if not set(asked["scope"].split()) <= set(self.scopes):
            outcome = {"error": "invalid_scope"}
        return f"{asked['redirect_uri']}?{urlencode({**outcome, 'state': asked['state']})}"

    def token(self, form, authorization):
        asked, claims = self._grants.pop(form["code"])
        if self.authentication == "client_secret_post":
            assert form["client_secret"] == CLIENT_SECRET
        else:
            assert base64.b64decode(authorization.split()[1]).decode() == f"{CLIENT_ID}:{CLIENT_SECRET}"
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        assert base64.urlsafe_b64encode(digest).decode().rstrip("=") == asked["code_challenge"]
        now = int(time.time())
        standard = {"iss": self.url, "aud": CLIENT_ID, "iat": now, "exp": now + 600, "nonce": asked["nonce"]}
        id_token = jwt.encode({"alg": "RS256", "kid": "1"}, standard | claims, self.signing_key)
        return {"access_token": "unused", "token_type": "Bearer", "id_token": id_token}


class Endpoints(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply({"keys": [KEY.as_dict(private=False)]} if self.path == "/keys" else self.server.metadata())

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.reply(self.server.token(form, self.headers["Authorization"]))

    def reply(self, content):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

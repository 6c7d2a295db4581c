"""A person without a browser: cookies, forms and sockets."""

import json
import re
import urllib.request
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urlsplit

from django.test import Client
from websockets.sync.client import connect

from tests.factories import PASSWORD


def session_of(player):
    client = Client()
    client.force_login(player)
    return client.cookies["sessionid"].value


class Visitor:
    def __init__(self, url, host=None):
        self.url, self.jar = url, CookieJar()
        self.headers = {"Accept": "text/html"} | ({"Host": host} if host else {})
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.jar)
        )

    def cookie(self, name):
        return next(cookie.value for cookie in self.jar if cookie.name == name)

    def get(self, path, data=None):
        """The page's text. `self.path` is where the redirects ended."""
        request = urllib.request.Request(self.url + path, data, self.headers)
        with self._opener.open(request, timeout=30) as response:
            self.path = urlsplit(response.url).path
            return response.read().decode()

    def post(self, path, **fields):
        fields["csrfmiddlewaretoken"] = self.cookie("csrftoken")
        return self.get(path, urlencode(fields).encode())

    def sign_up(self, name, email=""):
        self.get("/accounts/signup/")
        fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
        self.post("/accounts/signup/", **fields)
        assert self.path == "/"
        return self

    def log_in(self, name):
        self.get("/accounts/login/")
        self.post("/accounts/login/", login=name, password=PASSWORD)
        assert self.path == "/"
        return self

    def socket(self, page, url=None):
        return Socket(url or self.url, page, self.cookie("sessionid"))


class Frame:
    def __init__(self, message):
        self.html = message["html"]
        self.version = int(re.search(r'data-version="(\d+)"', self.html)[1])
        self.step = int(re.search(r'data-step="(\d+)"', self.html)[1])
        self.classes = re.search(r'id="table" class="([^"]+)"', self.html)[1].split()
        self.legal = re.findall(r'id="(\w\d)" class="plot tile legal"', self.html)


class Socket:
    """The socket of the page at this path."""

    def __init__(self, url, page, session=None, origin=None, patience=30, **options):
        self._patience = patience
        self._connecting = connect(
            url.replace("http", "ws") + "/ws" + page,
            origin=origin or url,
            additional_headers={"Cookie": f"sessionid={session}"} if session else None,
            proxy=None,
            ping_interval=None,
            open_timeout=patience,
            **options,
        )

    def __enter__(self):
        self.raw = self._connecting.__enter__()
        return self

    def __exit__(self, *exception):
        self._connecting.__exit__(*exception)

    def send(self, type, **fields):
        self.raw.send(json.dumps({"type": type, **fields}))

    def next(self, *types):
        while (message := json.loads(self.raw.recv(self._patience)))["type"] not in types:
            pass
        return message

    def frame(self, such_that=lambda frame: True):
        while not such_that(frame := Frame(self.next("frame"))):
            pass
        return frame

    def move(self, frame, move=None):
        self.send("act", move=move or frame.legal[0], version=frame.version)

    def play_out(self):
        """Move whenever it is our turn, and return the last frame."""
        while "playing" in (frame := self.frame()).classes:
            if "my-turn" in frame.classes:
                self.move(frame)
        return frame

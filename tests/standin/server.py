"""The stand-in's HTTP server, and the record of the calls that it gets."""

import base64
import json
import re
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.standin import chat, completions, web
from tests.standin.prompt import text_of, tokens


@dataclass
class Call:
    """One request. `number` counts those of its service from 1; `end` and `status` are set when it is answered."""

    service: str
    number: int
    body: dict
    authorization: str
    start: float
    end: float | None = None
    status: int | None = None

    @property
    def asked(self):
        """The whole prompt, or the query."""
        if self.service == "chat":
            return "\n".join(map(text_of, self.body["messages"]))
        return self.body.get("prompt") or self.body["query"]

    @property
    def name(self):
        """The reply's name for a chat call, such as Storyline or Slide_cards; else the service."""
        return chat.reply_name(self.asked) if self.service == "chat" else self.service


@dataclass
class Text:
    """A chat reply in place of the usual one."""

    content: str
    finish: str = "stop"


@dataclass
class Refusal:
    """An HTTP error in place of the usual reply."""

    status: int
    message: str = "The server had an error."
    retry_after: int | None = None
    code: str = ""


class Standin(ThreadingHTTPServer):
    """Serves the chat, image and Tavily APIs on loopback."""

    request_queue_size = 512

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []
        self.delay = 0
        # Seconds to the first token, tokens written a second, and perhaps tokens read a second. A search takes 3 times
        # the first, and a picture 12 times.
        self.pace = None
        self.seconds_between_chunks = 0
        self.images_as_urls = False
        # For each path that is to be served as a web page or a file, its media type and its text.
        self.pages = {}
        # Called with each Call before it is answered. It may block, or return a Text, a Refusal or a JSON body.
        self.intercept = lambda call: None
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError | json.JSONDecodeError):  # as from a client that was killed
            super().handle_error(request, client_address)

    @property
    def settings(self):
        """The environment variables that point pptgraph at this server."""
        return {
            "OPENAI_API_KEY": "sk-test-chat-secret",
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "PPTGRAPH_MODEL": "standin",
            "TAVILY_API_KEY": "tvly-test-secret",
            "PPTGRAPH_TAVILY_BASE_URL": self.url,
            "PPTGRAPH_IMAGE_MODEL": "standin-image",
        }

    def named(self, prefix):
        """The calls whose names begin with the prefix, or with one of a tuple of them."""
        return [call for call in self.calls if call.name.startswith(prefix)]

    def repeated(self):
        """The requests that were answered well more than once."""
        answered = Counter(call.asked for call in self.calls if call.status == 200)
        return [asked for asked, count in answered.items() if count > 1]

    def record(self, service, body, authorization):
        """Add a request to `calls`, and return it."""
        with self._lock:
            earlier_calls = [call for call in self.calls if call.service == service]
            call = Call(service, len(earlier_calls) + 1, body, authorization, time.time())
            self.calls.append(call)
        return call

    def answer(self, call):
        """A Text, a Refusal or a JSON body, once it is time to send it. A stream at a pace goes on until `call.end`."""
        answer = self.intercept(call) or self._usual_answer(call)
        is_paced_stream = self.pace and isinstance(answer, Text) and call.body.get("stream")
        seconds_streaming = tokens(answer.content) / self.pace[1] if is_paced_stream else 0
        time.sleep(max(0, call.start + self._seconds_for(call, answer) - seconds_streaming - time.time()))
        call.end = time.time() + seconds_streaming
        call.status = answer.status if isinstance(answer, Refusal) else 200
        return answer

    def _usual_answer(self, call):
        if call.service == "chat":
            return Text(chat.reply(call.body["messages"]))
        if call.service == "search":
            return web.search(call.body, self.url)
        if self.images_as_urls:
            return {"created": 0, "data": [{"url": f"{self.url}/pictures/{call.number}.jpg"}]}
        return {"created": 0, "data": [{"b64_json": base64.b64encode(web.picture(call.asked)).decode()}]}

    def _seconds_for(self, call, answer):
        if not self.pace:
            return self.delay
        seconds_to_start, tokens_a_second, *tokens_read_a_second = self.pace
        if isinstance(answer, Text):
            seconds_to_read = sum(tokens(call.asked) / rate for rate in tokens_read_a_second)
            return seconds_to_start + seconds_to_read + tokens(answer.content) / tokens_a_second
        return seconds_to_start * {"search": 3, "images": 12}.get(call.service, 0)


def _service_at(path):
    if "chat/completions" in path:
        return "chat"
    return "images" if "images" in path else "search"


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def _send(self, status, data, content_type="application/json", retry_after=None):
        data = data.encode() if isinstance(data, str) else data
        self._send_headers(status, len(data), content_type, retry_after)
        self.wfile.write(data)

    def _send_stream(self, events, end):
        """The events are spread evenly from now to the end."""
        is_spread = self.server.pace or self.server.seconds_between_chunks
        pieces = re.split(b"(?<=\n\n)(?=.)", events.encode()) if is_spread else [events.encode()]
        self._send_headers(200, sum(map(len, pieces)), "text/event-stream")
        for pieces_left, piece in zip(range(len(pieces), 0, -1), pieces, strict=True):
            if (seconds_left := end - time.time()) > 0:
                time.sleep(seconds_left / pieces_left)
            self.wfile.write(piece)
            if self.server.seconds_between_chunks:
                time.sleep(self.server.seconds_between_chunks)

    def _send_headers(self, status, length, content_type, retry_after=None):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(length))
        if retry_after is not None:
            self.send_header("Retry-After", str(retry_after))
        self.end_headers()

    def do_GET(self):
        if self.path.startswith("/pictures/"):
            self._send(200, web.picture(self.path), "image/jpeg")
        elif self.path in self.server.pages:
            media_type, text = self.server.pages[self.path]
            self._send(200, text, media_type)
        else:
            self._send(200, json.dumps({"object": "list", "data": [{"id": "standin", "object": "model"}]}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = self.server.record(_service_at(self.path), body, self.headers.get("Authorization", ""))
        answer = self.server.answer(call)
        if isinstance(answer, Refusal):
            # OpenAI's client reads the first field, and Tavily's the second.
            error = {"error": {"message": answer.message, "code": answer.code}, "detail": {"error": answer.message}}
            self._send(answer.status, json.dumps(error), retry_after=answer.retry_after)
        elif not isinstance(answer, Text):
            self._send(200, json.dumps(answer))
        elif body.get("stream"):
            self._send_stream(completions.event_stream(body, answer), call.end)
        else:
            self._send(200, completions.completion(body, answer))

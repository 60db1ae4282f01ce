import base64
import json
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.standin import chat, web
from tests.standin.prompt import tokens


@dataclass
class Call:
    service: str
    number: int
    body: dict
    authorization: str
    start: float
    end: float | None = None
    status: int | None = None

    @property
    def asked(self):
        if self.service == "chat":
            return "\n".join(message["content"] for message in self.body["messages"])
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
    status: int
    message: str = "The server had an error."
    retry_after: int | None = None


class Standin(ThreadingHTTPServer):
    """Serves the chat, image and Tavily APIs on loopback."""

    request_queue_size = 512

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []
        self.delay = 0
        # Seconds to the first token and tokens a second. A search takes 3 times the first, and a picture 12 times.
        self.pace = None
        self.images_as_urls = False
        # Called with each Call before it is answered. It may block, or return a Text, a Refusal or a JSON body.
        self.intercept = lambda call: None
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)

    @property
    def settings(self):
        return {
            "OPENAI_API_KEY": "sk-test-chat-secret",
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "PPTGRAPH_MODEL": "standin",
            "TAVILY_API_KEY": "tvly-test-secret",
            "PPTGRAPH_TAVILY_BASE_URL": self.url,
            "PPTGRAPH_IMAGE_MODEL": "standin-image",
        }

    def seconds_for(self, call, answer):
        if not self.pace:
            return self.delay
        first, rate = self.pace
        if isinstance(answer, Text):
            return first + tokens(answer.content) / rate
        return first * {"search": 3, "images": 12}.get(call.service, 0)

    def named(self, prefix):
        return [call for call in self.calls if call.name.startswith(prefix)]

    def repeated(self):
        """The requests that were answered well more than once."""
        answered = Counter(call.asked for call in self.calls if call.status == 200)
        return [asked for asked, count in answered.items() if count > 1]


def _completion(body, text):
    message = {"role": "assistant", "content": text.content}
    if body.get("tools"):
        function = {"name": body["tools"][0]["function"]["name"], "arguments": text.content}
        message = {
            "role": "assistant",
            "content": None,
            "tool_calls": [{"id": "1", "type": "function", "function": function}],
        }
    used = {
        "prompt_tokens": tokens(json.dumps(body["messages"], ensure_ascii=False)),
        "completion_tokens": tokens(text.content),
    }
    head = {"id": "standin", "created": 0, "model": body["model"]}
    usage = {"usage": used | {"total_tokens": sum(used.values())}}
    if not body.get("stream"):
        choices = [{"index": 0, "message": message, "finish_reason": text.finish}]
        return json.dumps(head | usage | {"object": "chat.completion", "choices": choices}), "application/json"
    pieces = [
        ({"role": "assistant", "content": text.content[n : n + 24]}, None) for n in range(0, len(text.content), 24)
    ]
    chunks = [
        head | {"object": "chat.completion.chunk", "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}
        for delta, finish in [*pieces, ({}, text.finish)]
    ]
    chunks[-1] |= usage
    return "".join(f"data: {line}\n\n" for line in [*map(json.dumps, chunks), "[DONE]"]), "text/event-stream"


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def _send(self, status, data, content_type="application/json", retry_after=None):
        data = data.encode() if isinstance(data, str) else data
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(data)))
        if retry_after is not None:
            self.send_header("Retry-After", str(retry_after))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        if self.path.startswith("/pictures/"):
            self._send(200, web.picture(self.path), "image/jpeg")
        else:
            self._send(200, json.dumps({"object": "list", "data": [{"id": "standin", "object": "model"}]}))

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        service = "chat" if "chat/completions" in self.path else "images" if "images" in self.path else "search"
        with server.lock:
            number = sum(call.service == service for call in server.calls) + 1
            call = Call(service, number, body, self.headers.get("Authorization", ""), time.time())
            server.calls.append(call)
        answer = server.intercept(call) or self._usual(call)
        time.sleep(max(0, call.start + server.seconds_for(call, answer) - time.time()))
        call.end, call.status = time.time(), answer.status if isinstance(answer, Refusal) else 200
        if isinstance(answer, Refusal):
            error = {"error": {"message": answer.message}, "detail": {"error": answer.message}}
            self._send(answer.status, json.dumps(error), retry_after=answer.retry_after)
        else:
            self._send(200, *(_completion(body, answer) if isinstance(answer, Text) else [json.dumps(answer)]))

    def _usual(self, call):
        if call.service == "chat":
            return Text(chat.reply(call.body["messages"]))
        if call.service == "search":
            return web.search(call.body, self.server.url)
        if self.server.images_as_urls:
            return {"created": 0, "data": [{"url": f"{self.server.url}/pictures/{call.number}.jpg"}]}
        return {"created": 0, "data": [{"b64_json": base64.b64encode(web.picture(call.asked)).decode()}]}

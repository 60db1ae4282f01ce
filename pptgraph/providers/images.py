"""The client of a service that generates pictures through OpenAI's images API."""

import base64

import openai
from openai.types import ImagesResponse
from pydantic import SecretStr

from pptgraph.errors import ServiceError
from pptgraph.pictures import normalize_picture
from pptgraph.presets import host_of, preset_at
from pptgraph.providers.download import Downloader
from pptgraph.providers.network import client_for
from pptgraph.providers.openai_api import DEFAULT_URL, PLACEHOLDER_KEY, as_service_errors
from pptgraph.providers.paid import PaidCall, RawReply
from pptgraph.settings import Settings

_LANDSCAPE_SIZE = "1536x1024"
# A service answers with either the picture or its URL. A stored reply that is a URL begins with this.
_URL_PREFIX = b"url:"
_NO_KEY_WAS_SENT = "set PPTGRAPH_IMAGE_API_KEY, since the chat service's key goes to no other host"


class Images:
    """The configured image model. Its address defaults to the chat service's, whose key goes to no other host."""

    def __init__(self, settings: Settings) -> None:
        self._model = settings.image_model
        self._accepts_landscape = True
        preset = preset_at(_base_url(settings))
        self._extra_fields = dict(preset.image_fields) if preset else {}
        self._key = _api_key(settings)
        self._client = openai.OpenAI(
            base_url=_base_url(settings),
            api_key=self._key.get_secret_value(),
            timeout=settings.timeout,
            http_client=client_for(_base_url(settings)),
            max_retries=0,  # PaidCall does the retrying.
        )

    def generate(self, paid_call: PaidCall, prompt: str) -> bytes:
        """Return a PNG or JPEG of what the prompt describes. Raises ServiceError if the service brings none."""
        try:
            body = paid_call.run("image", lambda _unusable_reply: self._request_picture(prompt), _parse_reply)
        except ServiceError as error:
            if error.cause in ("key", "forbidden") and self._key is PLACEHOLDER_KEY:
                raise ServiceError(error.cause, f"{_NO_KEY_WAS_SENT}: {error}") from error
            raise
        if body.startswith(_URL_PREFIX):
            return _download_picture(body.removeprefix(_URL_PREFIX).decode())
        return body

    def _request_picture(self, prompt: str) -> RawReply:
        """Ask for a landscape picture. Once the service has refused that size, the size is left to it."""
        if self._accepts_landscape:
            try:
                return self._request_in_size(prompt, _LANDSCAPE_SIZE)
            except ServiceError as error:
                if not _is_size_refusal(error):
                    raise
                self._accepts_landscape = False
        return self._request_in_size(prompt, openai.omit)

    def _request_in_size(self, prompt: str, size: str | openai.Omit) -> RawReply:
        with as_service_errors(self._key):
            # Only a preset sends `response_format`: GPT image models refuse it, and each service has its own default.
            response = self._client.images.generate(
                model=self._model, prompt=prompt, size=size, extra_body=self._extra_fields
            )
            return RawReply(_picture_or_url(response))


def _base_url(settings: Settings) -> str:
    if settings.image_base_url:
        return settings.image_base_url
    return settings.base_url or DEFAULT_URL


def _api_key(settings: Settings) -> SecretStr:
    if settings.image_api_key:
        return settings.image_api_key
    is_chat_service = host_of(_base_url(settings)) == host_of(settings.base_url or DEFAULT_URL)
    return settings.api_key if settings.api_key and is_chat_service else PLACEHOLDER_KEY


def _is_size_refusal(error: ServiceError) -> bool:
    return error.cause == "refused" and "size" in str(error).lower()


def _picture_or_url(response: ImagesResponse) -> bytes:
    if not response.data:
        raise ValueError("it holds no picture")
    image = response.data[0]
    if image.b64_json:
        return base64.b64decode(image.b64_json)
    url = image.url or ""
    return _URL_PREFIX + url.encode()


def _parse_reply(body: bytes) -> bytes:
    """Verify a picture. A URL passes as it is, so that a failed download does not pay for a second picture."""
    if body.startswith(_URL_PREFIX):
        return body
    return normalize_picture(body)


def _download_picture(url: str) -> bytes:
    # The URL comes from the user's own service, so it may be a local one.
    downloader = Downloader(trusted_url=url)
    try:
        return downloader.fetch_picture(url)
    except ValueError as error:
        raise ServiceError("reply", f"the picture could not be fetched: {error}") from error

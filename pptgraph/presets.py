"""What is known of each chat service, as data. docs/settings.md gives the sources.

No model is named here, since services retire them: `providers.models` asks the service. A thinking switch names only
the family of models that takes it.
"""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, Literal
from urllib.parse import urlsplit

JsonMode = Literal["json_schema", "json_object", "text"]

# Enough for all the slides and pictures of a deck of 40. A service that refuses so many is sent fewer.
DEFAULT_CONCURRENCY = 48
LARGE_CONTEXT_TOKENS = 24_000
SMALL_CONTEXT_TOKENS = 6000


@dataclass(frozen=True)
class Preset:
    """One service with OpenAI's chat API."""

    name: str
    address: str
    """Its usual base URL. Where each customer has their own, this is an example with a gap in angle brackets."""
    docs: str
    international_address: str = ""
    """Its base URL for an account outside China, where that is another one."""
    other_hosts: tuple[str, ...] = ()
    """Where else it is found, each as a shell pattern for a host, with the port if the URL has one."""
    needs_key: bool = True
    models_path: str | None = "models"
    """Where it lists its models, or None if that list does not hold the names that a request needs."""
    models_key_header: str | None = None
    """The header that carries the key to that list, if not as the bearer token that every other call sends."""
    models_headers: Mapping[str, str] = field(default_factory=dict)
    thinking_switches: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The request fields that turn thinking off or down, by a shell pattern for the model. The first match counts."""
    concurrency: int = DEFAULT_CONCURRENCY
    prompt_tokens: int = LARGE_CONTEXT_TOKENS
    has_images_api: bool = False
    image_fields: Mapping[str, str] = field(default_factory=dict)
    """What a request for a picture holds besides the model, the prompt and the size."""
    takes_stream_options: bool = True
    json_mode: JsonMode = "json_schema"
    """The first way of asking for JSON that is worth a try."""

    @property
    def needs_own_address(self) -> bool:
        """Whether `address` is only an example."""
        return "<" in self.address

    def serves(self, base_url: str) -> bool:
        """Return whether the URL is one of this service's."""
        patterns = (host_of(self.address), host_of(self.international_address), *self.other_hosts)
        return any(pattern and fnmatchcase(host_of(base_url), pattern) for pattern in patterns)

    def thinking_switch(self, model: str) -> dict[str, Any]:
        """Return the request fields that turn this model's thinking off or down, if any are known."""
        for pattern, fields in self.thinking_switches.items():
            if fnmatchcase(model.lower(), pattern):
                return deepcopy(dict(fields))
        return {}


_THINKING_DISABLED = {"thinking": {"type": "disabled"}}
_NO_EFFORT = {"reasoning_effort": "none"}
_LOW_EFFORT = {"reasoning_effort": "low"}
_OPENAI_SWITCHES = {
    "*-chat*": {},
    "*-pro*": {},
    "gpt-5.*": _NO_EFFORT,
    "gpt-[5-9]*": _LOW_EFFORT,
    "o[1-9]*": _LOW_EFFORT,
}
_AS_BASE64 = {"response_format": "b64_json"}

OPENAI = Preset(
    name="OpenAI",
    address="https://api.openai.com/v1",
    docs="https://developers.openai.com/docs/guides/error-codes",
    thinking_switches=_OPENAI_SWITCHES,
    has_images_api=True,
)

PRESETS = (
    OPENAI,
    Preset(
        name="Anthropic",
        address="https://api.anthropic.com/v1",
        docs="https://platform.claude.com/docs/en/api/openai-sdk",
        models_path="models?limit=1000",
        models_key_header="x-api-key",
        models_headers={"anthropic-version": "2023-06-01"},
    ),
    Preset(
        name="Gemini",
        address="https://generativelanguage.googleapis.com/v1beta/openai",
        docs="https://ai.google.dev/gemini-api/docs/openai",
        thinking_switches={"*gemini-2.5-flash*": _NO_EFFORT, "*-lite*": {}, "*gemini-*": _LOW_EFFORT},
        has_images_api=True,
        image_fields=_AS_BASE64,
    ),
    Preset(
        name="Azure",
        address="https://<resource>.openai.azure.com/openai/v1",
        docs="https://github.com/MicrosoftDocs/azure-ai-docs/blob/00f98cc3f38c78e172e2e3b6be5711333ad37d10"
        "/articles/ai-foundry/openai/api-version-lifecycle.md",
        other_hosts=("*.openai.azure.com", "*.services.ai.azure.com", "*.cognitiveservices.azure.com"),
        models_path=None,  # A request names one of the customer's deployments.
        thinking_switches=_OPENAI_SWITCHES,
        has_images_api=True,
    ),
    Preset(
        name="OpenRouter",
        address="https://openrouter.ai/api/v1",
        docs="https://openrouter.ai/docs/api/reference/errors-and-debugging",
        # Many of its models refuse "none".
        thinking_switches={"*": {"reasoning": {"effort": "low"}}},
    ),
    Preset(
        name="DeepSeek",
        address="https://api.deepseek.com/v1",
        docs="https://api-docs.deepseek.com/guides/thinking_mode",
        thinking_switches={"*": _THINKING_DISABLED},
        json_mode="json_object",
    ),
    Preset(
        name="Qwen",
        address="https://dashscope.aliyuncs.com/compatible-mode/v1",
        docs="https://www.alibabacloud.com/help/en/model-studio/qwen-structured-output",
        international_address="https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
        other_hosts=("dashscope-us.aliyuncs.com", "*.maas.aliyuncs.com"),
        thinking_switches={"*thinking*": {}, "qwen*": {"enable_thinking": False}},
        json_mode="json_object",
    ),
    Preset(
        name="Kimi",
        address="https://api.moonshot.cn/v1",
        docs="https://platform.kimi.ai/docs/api/errors",
        international_address="https://api.moonshot.ai/v1",
        thinking_switches={"kimi-k2.[56]*": _THINKING_DISABLED, "kimi-k[3-9]*": _LOW_EFFORT},
        json_mode="json_object",
    ),
    Preset(
        name="GLM",
        address="https://open.bigmodel.cn/api/paas/v4",
        docs="https://docs.z.ai/guides/capabilities/thinking-mode",
        international_address="https://api.z.ai/api/paas/v4",
        thinking_switches={"glm-5.[3-9]*": _LOW_EFFORT, "glm-4.*": _THINKING_DISABLED, "glm-5*": _THINKING_DISABLED},
        has_images_api=True,
        takes_stream_options=False,
        json_mode="json_object",
    ),
    Preset(
        name="Ollama",
        address="http://localhost:11434/v1",
        docs="https://docs.ollama.com/api/openai-compatibility",
        other_hosts=("*:11434",),
        needs_key=False,
        thinking_switches={"*gpt-oss*": _LOW_EFFORT, "*": _NO_EFFORT},
        concurrency=1,
        prompt_tokens=SMALL_CONTEXT_TOKENS,
        has_images_api=True,
        image_fields=_AS_BASE64,
    ),
    Preset(
        name="llama.cpp",
        address="http://localhost:9931/v1",
        docs="https://github.com/ggml-org/llama.cpp/blob/master/tools/server/README.md",
        # Older builds listen on 8080, but so do too many other services.
        other_hosts=("*:9931",),
        needs_key=False,
        thinking_switches={"*": {"chat_template_kwargs": {"enable_thinking": False}}},
        concurrency=1,
        prompt_tokens=SMALL_CONTEXT_TOKENS,
    ),
)


def preset_at(base_url: str) -> Preset | None:
    """Return the preset of the service at this URL, or None if it is not a known one."""
    return next((preset for preset in PRESETS if preset.serves(base_url)), None)


def with_api_path(address: str) -> str:
    """Return the address, completed with its service's path if it is a bare host, as Azure's portal gives it."""
    preset = preset_at(address)
    if preset is None or urlsplit(address).path.strip("/"):
        return address
    return address.rstrip("/") + urlsplit(preset.address).path


def host_of(url: str) -> str:
    """Return the host and any port, without a user's name and password. What is no URL has none."""
    try:
        return urlsplit(url).netloc.rpartition("@")[2].lower()
    except ValueError:
        return ""

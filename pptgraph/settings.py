"""Every setting, and where it comes from.

The environment takes precedence, then `.env` in the working folder, then the values that the web page saved in the
data folder. docs/settings.md explains each setting.
"""

import json
import os
from collections.abc import Mapping
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, overload
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from pptgraph import limits, presets
from pptgraph.errors import InputError, NoModel
from pptgraph.files import write_file
from pptgraph.i18n import Phrase, Translatable
from pptgraph.presets import Preset
from pptgraph.redaction import RedactedPhrase, passwords_in, without_secrets
from pptgraph.text import storable

# The fields that the web page can save, in the order of its form.
SAVABLE_FIELDS = ("base_url", "api_key", "model", "tavily_api_key", "image_model")

_OWN_REQUEST_FIELDS = ("messages", "model", "stream")
_LOCAL_DOMAINS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
_ENVIRONMENT_PREFIX = "PPTGRAPH_"
_DOTENV = ".env"
_SAVED_FILE_NAME = "settings.json"
# A file without this mark may hold an address that relies on the environment's key, as the first release allowed.
_BINDS_KEYS = "binds_keys"
_SAVED_FILE_FORMAT = 1


def _clean_web_address(value: str) -> str:
    address = value.strip()
    parts = urlsplit(address)
    # Reading `port` also raises ValueError for a port that is not a number.
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError(Phrase("must be an address that begins with http:// or https://"))
    return address.rstrip("/")


def _clean_key(value: SecretStr) -> SecretStr:
    key = value.get_secret_value().strip()
    if not (key.isascii() and key.isprintable()):
        raise ValueError(Phrase("has a character that no key has: copy it again"))
    return SecretStr(key)


def _clean_database_url(value: SecretStr) -> SecretStr:
    """Accept the usual spellings, such as postgres:// and postgresql+psycopg://, and return the plain one."""
    scheme, _, location = value.get_secret_value().strip().partition("://")
    dialect, _, _driver = scheme.partition("+")
    if dialect not in ("postgres", "postgresql"):
        raise ValueError(Phrase("must begin with postgresql://, or be unset for SQLite"))
    return SecretStr(f"postgresql://{location}")


def _parse_extra_body(value: object) -> dict[str, Any]:
    try:
        fields = json.loads(value) if isinstance(value, str) else value
        # Python reads NaN and Infinity, which no request can hold.
        json.dumps(fields, allow_nan=False)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise ValueError(Phrase("must be a JSON object, such as {example}", example='{"temperature": 0.5}'))
    for name in _OWN_REQUEST_FIELDS:
        if name in fields:
            raise ValueError(Phrase("may not set {field}", field=name))
    return fields


def _preset_of(base_url: str | None) -> Preset | None:
    return presets.preset_at(base_url) if base_url else presets.OPENAI


def _default_concurrency(earlier_fields: dict[str, Any]) -> int:
    preset = _preset_of(earlier_fields.get("base_url"))
    return preset.concurrency if preset else presets.DEFAULT_CONCURRENCY


def _default_prompt_tokens(earlier_fields: dict[str, Any]) -> int:
    """A service on one's own machine or network often has a small context, and may cut a prompt without a word."""
    base_url = earlier_fields.get("base_url")
    host = urlsplit(base_url or "").hostname
    if host and _is_local(host):
        return presets.SMALL_CONTEXT_TOKENS
    preset = _preset_of(base_url)
    return preset.prompt_tokens if preset else presets.LARGE_CONTEXT_TOKENS


def _is_local(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_DOMAINS)


def _absolute_path(path: Path) -> Path:
    return path.expanduser().absolute()


WebAddress = Annotated[str, AfterValidator(_clean_web_address)]
ApiKey = Annotated[SecretStr, AfterValidator(_clean_key)]
DatabaseUrl = Annotated[SecretStr, AfterValidator(_clean_database_url)]
ExtraBody = Annotated[dict[str, Any], NoDecode, BeforeValidator(_parse_extra_body)]
AbsolutePath = Annotated[Path, AfterValidator(_absolute_path)]


class Settings(BaseSettings):
    """The settings of one process. `load_settings` makes them, with the saved values and with readable errors."""

    model_config = SettingsConfigDict(
        env_prefix=_ENVIRONMENT_PREFIX,
        env_file=_DOTENV,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    api_key: ApiKey | None = Field(None, validation_alias="OPENAI_API_KEY")
    base_url: WebAddress | None = Field(None, validation_alias="OPENAI_BASE_URL")
    model: str = ""
    extra_body: ExtraBody = Field(default_factory=dict)

    tavily_api_key: ApiKey | None = Field(None, validation_alias="TAVILY_API_KEY")
    tavily_base_url: WebAddress = "https://api.tavily.com"

    image_model: str = ""
    image_base_url: WebAddress | None = None
    image_api_key: ApiKey | None = None

    database_url: DatabaseUrl | None = None
    home: AbsolutePath = Field(default_factory=lambda: user_data_path("pptgraph", appauthor=False))

    concurrency: int = Field(default_factory=_default_concurrency, ge=1)
    prompt_tokens: int = Field(default_factory=_default_prompt_tokens, ge=1500)
    read_tokens: int = Field(200_000, ge=1)
    timeout: float = Field(120, gt=0)
    stall_seconds: float = Field(900, gt=0)
    alert_url: WebAddress | None = None

    api_requests_per_minute: int = Field(1200, ge=1)
    api_decks_at_once: int = Field(8, ge=1)

    @property
    def preset(self) -> Preset | None:
        """What is known of the chat service, or None if its address is not a known one. No address means OpenAI."""
        return _preset_of(self.base_url)

    @property
    def request_extras(self) -> dict[str, Any]:
        """The fields to add to each chat request: the preset's thinking switch, with `extra_body` over it.

        A null in `extra_body` leaves that field out.
        """
        thinking_switch = self.preset.thinking_switch(self.model) if self.preset else {}
        return {name: value for name, value in (thinking_switch | self.extra_body).items() if value is not None}

    @property
    def has_image_service(self) -> bool:
        """Whether pictures can be asked for: there is an image model, and a service that may have the images API."""
        if not self.image_model:
            return False
        return bool(self.image_base_url) or self.preset is None or self.preset.has_images_api

    @property
    def has_model(self) -> bool:
        """Whether both a chat model and its service are configured."""
        return bool(self.model) and self._has_chat_service

    @property
    def _has_chat_service(self) -> bool:
        return bool(self.api_key or self.base_url)

    def require_model(self) -> None:
        """Raise an InputError that names the missing settings, unless a chat model is configured."""
        if not self.has_model:
            missing = self._missing_model_settings()
            raise NoModel(
                Phrase("No model is configured: set {missing} in the environment or in .env.", missing=missing)
            )

    def _missing_model_settings(self) -> Phrase | str:
        if self._has_chat_service:
            return "PPTGRAPH_MODEL"
        if self.model:
            return Phrase("OPENAI_API_KEY (or OPENAI_BASE_URL for a local service)")
        return Phrase("PPTGRAPH_MODEL and OPENAI_API_KEY (or OPENAI_BASE_URL for a local service)")

    def require_postgres(self, feature: Phrase | str) -> str:
        """Return the PostgreSQL URL. If there is none, raise an InputError that says that `feature` needs it."""
        if not self.database_url:
            raise InputError(
                Phrase(
                    "{feature} needs PostgreSQL, but the database is SQLite: set PPTGRAPH_DATABASE_URL.",
                    feature=feature,
                )
            )
        return self.database_url.get_secret_value()

    @overload
    def redacted(self, message: str) -> str: ...

    @overload
    def redacted(self, message: Translatable) -> Phrase: ...

    def redacted(self, message: str | Translatable) -> str | Phrase:
        """Return the message with every key and database password hidden, since services echo them in their errors.

        A phrase or one of our errors comes back as a phrase, which hides them in every language.
        """
        if isinstance(message, str):
            return self._hide_secrets(message)
        return RedactedPhrase(message, self._hide_secrets)

    def storable_message(self, text: str) -> str:
        """Return a user's message as it may be stored, with no key in it. Raises InputError if empty or too long."""
        message = storable(text)
        limits.check_message(message)
        return self.redacted(message)

    def _hide_secrets(self, text: str) -> str:
        return without_secrets(text, self._secrets())

    def _secrets(self) -> list[str]:
        keys = (self.api_key, self.tavily_api_key, self.image_api_key)
        secrets = [key.get_secret_value() for key in keys if key]
        if self.database_url:
            secrets += passwords_in(self.database_url.get_secret_value())
        return secrets


def load_settings(saved: Mapping[str, str] | None = None) -> Settings:
    """Return the settings from all three sources. Raises an InputError that names a bad setting.

    `saved` takes the place of the saved values, so that the web page can try new ones before it saves them.
    """
    takes_any_key = False
    if saved is None:
        saved = saved_values()
        takes_any_key = bool(saved) and "api_key" not in saved and not _saved_content().get(_BINDS_KEYS)
    overridden_fields = fixed_fields(presets.OPENAI if takes_any_key else _preset_of(saved.get("base_url")))
    arguments: dict[str, str | None] = {}
    for field, value in saved.items():
        if value and field not in overridden_fields:
            arguments[field] = value
    if "api_key" not in overridden_fields:
        arguments["api_key"] = _saved_key(saved)
    is_chosen_on_page = not takes_any_key and not _is_service_of_the_environment(saved, overridden_fields)
    if is_chosen_on_page and "image_base_url" not in overridden_fields:
        arguments["image_api_key"] = None
    return _read_settings(**{_argument_name(field): value for field, value in arguments.items()})


def _is_service_of_the_environment(saved: Mapping[str, str], overridden_fields: set[str]) -> bool:
    """Whether the environment's keys were given for the chat service, as they were not for one chosen on the page."""
    return "base_url" in overridden_fields or _preset_of(saved.get("base_url")) is presets.OPENAI


def _saved_key(saved: Mapping[str, str]) -> str | None:
    """Return the saved key, unless the environment names another service than the one that it was typed for."""
    saved_address = saved.get("base_url")
    address_in_use = fixed_address()
    if saved_address and address_in_use and presets.host_of(saved_address) != presets.host_of(address_in_use):
        return None
    return saved.get("api_key") or None


def fixed_fields(chosen_service: Preset | None) -> set[str]:
    """Return the fields that the environment or `.env` sets, and that a saved value therefore cannot change.

    A key that they give with no address is OpenAI's, so it does not count if another service is chosen on the page.
    """
    fields = _read_settings().model_fields_set
    if "base_url" not in fields and chosen_service is not presets.OPENAI:
        return fields - {"api_key"}
    return fields


def fixed_address() -> str | None:
    """Return the chat service's address, if the environment or `.env` sets it."""
    return _read_settings().base_url


def saved_values() -> dict[str, str]:
    """Return the values that the web page saved, by field. Raises InputError if their file is damaged."""
    path = _saved_file()
    try:
        if not path.is_file():
            return {}
        values = _saved_content()["values"]
        return {field: str(values[field]) for field in SAVABLE_FIELDS if values.get(field)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            Phrase("Cannot read the saved settings {path}: delete the file, and set up again.", path=path)
        ) from None


def save_values(values: Mapping[str, str]) -> None:
    """Replace the saved values. They include keys, so only the current user can read their file."""
    content = json.dumps({"format": _SAVED_FILE_FORMAT, _BINDS_KEYS: True, "values": values})
    write_file(_saved_file(), content.encode(), mode=0o600)


def environment_variable(field: str) -> str:
    """Return the environment variable that sets the field, such as PPTGRAPH_MODEL for "model"."""
    alias = Settings.model_fields[field].validation_alias
    if alias:
        return str(alias)
    return _ENVIRONMENT_PREFIX + field.upper()


def is_set_by_environment(field: str) -> bool:
    """Return whether the environment itself sets the field. Unlike `.env`, that cannot change without a restart."""
    return bool(os.environ.get(environment_variable(field)))


def settings_files(settings: Settings) -> list[Path]:
    """Return the files that these settings may have come from. They need not exist."""
    return [Path(_DOTENV), settings.home / _SAVED_FILE_NAME]


def _argument_name(field: str) -> str:
    """Return the keyword by which `Settings` takes the field: its alias, if it has one."""
    return str(Settings.model_fields[field].validation_alias or field)


def _saved_content() -> Any:
    return json.loads(_saved_file().read_bytes())


def _saved_file() -> Path:
    return _read_settings().home / _SAVED_FILE_NAME


def _read_settings(**arguments: Any) -> Settings:
    """Return the settings that the arguments, the environment and `.env` give. Raises InputError for a bad one."""
    try:
        return Settings(**arguments)
    except UnicodeDecodeError:
        raise InputError(Phrase("The .env file is not UTF-8 text: save it again as UTF-8.")) from None
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(
            Phrase("Bad setting {name}: {reason}.", name=_variable_of(problem), reason=_reason_of(problem))
        ) from None


def _variable_of(problem: ErrorDetails) -> str:
    location = str(problem["loc"][0])
    if location in Settings.model_fields:
        return environment_variable(location)
    # pydantic reports a field that has an alias by that alias, which is already the variable's name.
    return location


def _reason_of(problem: ErrorDetails) -> Phrase | str:
    """Return the phrase that one of our validators raised, or else pydantic's reason, which is English."""
    match problem.get("ctx"):
        case {"error": ValueError(args=[Phrase() as reason])}:
            return reason
        case _:
            return problem["msg"].removeprefix("Value error, ")

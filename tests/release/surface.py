"""The public surface of release 90e5ed8, as plain data. Never change or remove an entry."""

# A flag is a "switch", takes one "value", takes a value that is "required", or takes a value and "repeats".
# Its spellings are separated by spaces.
COMMANDS = {
    "ui": {"arguments": [], "flags": {"--host": "value", "--port": "value", "--no-worker": "switch"}},
    "make": {
        "arguments": ["REQUEST"],
        "flags": {
            "--thread": "value",
            "--slides": "value",
            "--lang": "value",
            "--theme": "value",
            "--template": "value",
            "--from": "repeats",
            "--outline": "value",
            "--no-search": "switch",
            "--no-images": "switch",
            "--review": "switch",
            "--yes": "switch",
            "-o --output": "value",
            "--json": "switch",
            "--detach": "switch",
        },
    },
    "say": {
        "arguments": ["THREAD", "MESSAGE"],
        "flags": {
            "--template": "value",
            "--from": "repeats",
            "-o --output": "value",
            "--json": "switch",
            "--detach": "switch",
        },
    },
    "resume": {"arguments": ["THREAD"], "flags": {"-o --output": "value", "--json": "switch", "--detach": "switch"}},
    "stop": {"arguments": ["THREAD"], "flags": {}},
    "status": {"arguments": ["THREAD"], "flags": {"--trail": "switch", "--json": "switch"}},
    "list": {"arguments": [], "flags": {"--json": "switch"}},
    "export": {"arguments": ["THREAD"], "flags": {"-o --output": "required", "--version": "value"}},
    "delete": {"arguments": ["THREAD"], "flags": {}},
    "render": {"arguments": ["FILE"], "flags": {"-o --output": "required", "--theme": "value", "--template": "value"}},
    "read": {"arguments": ["FILE"], "flags": {}},
    "worker": {"arguments": [], "flags": {}},
    "doctor": {"arguments": [], "flags": {}},
    "template add": {"arguments": ["NAME", "FILE"], "flags": {"--layout": "repeats"}},
    "template list": {"arguments": [], "flags": {}},
    "template remove": {"arguments": ["NAME"], "flags": {}},
}
PAGE_DEFAULTS = {"--host": "127.0.0.1", "--port": 8501}
THEMES = ["business", "tech", "editorial", "academic", "minimal", "festive"]
EXIT_CODES = {"success": 0, "failed": 1, "bad input": 2, "waiting": 3, "running": 4, "stopped": 5}

# A shape is a type, a dict of fields and their shapes, a list of its entries' shape, or a tuple of alternatives.
USAGE = {"calls": int, "searches": int, "pictures": int, "tokens_in": int, "tokens_out": int, "seconds": (int, float)}
OUTCOME = {
    "status": str,
    "state": str,
    "message": str,
    "path": (str, None),
    "version": (int, None),
    "slides": (int, None),
    "warnings": [str],
    "usage": (USAGE, None),
}
RESULT = {"type": str, "thread_id": str, **OUTCOME}
EVENTS = {
    "progress": {"state": str, "message": str},
    "text": {"id": str, "text": str},
    "slide": {"number": int, "total": int, "kind": str, "title": str},
    "question": {"message": str, "suggestions": dict},
    "warning": {"message": str},
    "result": RESULT,
}
REVIEW_QUESTION = {**EVENTS["question"], "outline": [{"id": str, "title": str, "kind": str}]}
SUGGESTIONS = {"slides": int, "style": str, "audience": str}
LISTED_THREAD = {**RESULT, "title": str, "updated": str}
STATUS_WITH_TRAIL = {**RESULT, "trail": [{"at": str, "state": str, "error": (str, None)}]}
STATES_OF_A_NEW_DECK = ["INIT", "REQUIREMENT", "SEARCH", "SCHEMA", "OUTLINE", "CONTENT", "RENDER"]

EXPORTS = ["BusyError", "InputError", "PptgraphError", "build_graph", "open_graph"]
# Each function's parameters in order, with their defaults.
SIGNATURES = {"open_graph": {}, "build_graph": {"checkpointer": None}}
EXCEPTION_BASES = {"PptgraphError": None, "InputError": "PptgraphError", "BusyError": "PptgraphError"}
GRAPH_INPUT = ["messages", "options"]
GRAPH_OUTPUT = {"messages": list, **OUTCOME}

# Each setting's default, where None means unset, and another value that it accepts.
SETTINGS = {
    "PPTGRAPH_MODEL": (None, "a-model"),
    "OPENAI_API_KEY": (None, "a-chat-key"),
    "OPENAI_BASE_URL": (None, "https://chat.example.com/v1"),
    "TAVILY_API_KEY": (None, "a-search-key"),
    "PPTGRAPH_TAVILY_BASE_URL": ("https://api.tavily.com", "https://search.example.com"),
    "PPTGRAPH_IMAGE_MODEL": (None, "an-image-model"),
    "PPTGRAPH_IMAGE_BASE_URL": (None, "https://images.example.com/v1"),
    "PPTGRAPH_IMAGE_API_KEY": (None, "an-image-key"),
    "PPTGRAPH_DATABASE_URL": (None, "postgresql://db.example.com/decks"),
    "PPTGRAPH_CONCURRENCY": (48, 1),  # The release's default was 24.
    "PPTGRAPH_PROMPT_TOKENS": (24_000, 1500),  # The release's 6,000 is now the default only for a local service.
    "PPTGRAPH_TIMEOUT": (120, 0.5),
    "PPTGRAPH_STALL_SECONDS": (900, 1.5),
    "PPTGRAPH_ALERT_URL": (None, "https://alerts.example.com/hook"),
}
# The keys of `values` in the page's settings.json, and the setting that each gives.
SAVED_SETTINGS = {
    "base_url": "OPENAI_BASE_URL",
    "api_key": "OPENAI_API_KEY",
    "model": "PPTGRAPH_MODEL",
    "tavily_api_key": "TAVILY_API_KEY",
    "image_model": "PPTGRAPH_IMAGE_MODEL",
}

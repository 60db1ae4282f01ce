"""A stand-in for the chat, image and Tavily APIs, so that the real clients are tested over HTTP with no key."""

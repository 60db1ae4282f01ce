"""The MCP server, through which an assistant makes, lays out, looks at and checks decks on this machine."""

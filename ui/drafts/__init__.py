"""Controls whose contents are stored on the server as they change, until they are sent."""

"""The socket of a server."""

import os
import socket

from pptgraph.errors import InputError
from pptgraph.i18n import Phrase

_BACKLOG = 2048


def listening_socket(host: str, port: int) -> socket.socket:
    """Raises InputError if the address is taken, or is not this machine's."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise InputError(
            Phrase(
                "Cannot serve on {host}, port {port} ({reason}): choose another with --port.",
                host=host,
                port=port,
                reason=os.strerror(error.errno or 0),
            )
        ) from None

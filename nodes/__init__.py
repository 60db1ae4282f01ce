"""The graph's states, one file each: read the state, call a service, return an update."""

"""The slide editor. It runs in the browser, from the scripts in `static/`, and talks to the routes in `routes.py`."""

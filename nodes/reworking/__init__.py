"""The work on one imported slide: rewriting it in place, translating it, and redesigning it."""

"""A slide's picture, for CONTENT: generated in the deck's one style, or else found by search and credited."""

from typing import Any

from pptgraph import prompts
from pptgraph.deck.text import clipped
from pptgraph.errors import ServiceError
from pptgraph.graph.state import State, Task
from pptgraph.graph.step import Step
from pptgraph.themes.builtin import theme_named

_LONGEST_ALT = 200


def generate(task: Task, step: Step) -> State:
    brief, planned = task["job"]["brief"], task["job"]["planned"]
    if not step.services.settings.image_model:
        return {}
    theme, scene = theme_named(brief["theme"]), planned["picture"] or planned["title"]
    prompt = prompts.text(
        "picture", topic=brief["topic"], scene=scene, dark=theme.is_dark, accent=theme.palette["accent1"]
    )
    try:
        data = step.services.images.generate(step.purse(f"image {planned['id']}"), prompt)
    except ServiceError as error:
        return {"pictures": {planned["id"]: {"error": step.failure("CONTENT", error)["detail"]}}}
    return {"pictures": {planned["id"]: {"file": step.blobs.save(data), "alt": scene}}}


def find(task: Any, step: Step) -> State:
    brief, planned = task["job"]["brief"], task["job"]["planned"]
    so_far = task.get("pictures", {}).get(planned["id"], {})
    if "file" in so_far or not (brief["options"]["search"] and step.services.settings.tavily_api_key):
        return {}
    scene = planned["picture"] or f"{brief['topic']} {planned['title']}"
    found = step.services.search.picture(step.purse(f"image search {planned['id']}"), scene)
    if not found:
        return {}
    alt = clipped(found.description or scene, _LONGEST_ALT)
    picture = {"file": step.blobs.save(found.data), "alt": alt, "credit": found.site, "url": found.url}
    return {"pictures": {planned["id"]: so_far | picture}}

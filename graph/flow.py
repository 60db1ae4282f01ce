"""The order of the states. The graph's edges, and the steps that the user is shown, all follow from it."""

from pptgraph.nodes import (
    check,
    content,
    edit,
    init,
    outline,
    recheck,
    refresh,
    render,
    requirement,
    review,
    schema,
    search,
    success,
)
from pptgraph.runtime.node import Flow

FLOW = Flow(
    new_deck=(
        init.INIT,
        requirement.REQUIREMENT.only_if(requirement.brief_is_incomplete),
        search.SEARCH,
        schema.SCHEMA,
        outline.OUTLINE,
        review.REVIEW.only_if(review.is_wanted),
        content.CONTENT,
        check.CHECK.only_if(check.is_wanted),
        render.RENDER,
        success.SUCCESS,
    ),
    change=(
        init.INIT,
        edit.EDIT,
        search.SEARCH.only_if(edit.needs_research),
        content.CONTENT,
        check.CHECK.only_if(check.is_wanted),
        render.RENDER,
        success.SUCCESS,
    ),
    other_work={
        "refresh": (
            init.INIT,
            refresh.REFRESH,
            search.SEARCH.only_if(edit.needs_research),
            recheck.RECHECK,
            content.CONTENT,
            check.CHECK.only_if(check.is_wanted),
            render.RENDER,
            success.SUCCESS,
        ),
    },
)

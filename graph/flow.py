"""The order of the states. The graph's edges, and the steps that the user is shown, all follow from it."""

from pptgraph.nodes import (
    audit,
    check,
    content,
    edit,
    importing,
    init,
    outline,
    recheck,
    refresh,
    render,
    requirement,
    review,
    rework,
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
        rework.REWORK.only_if(rework.is_wanted),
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
        "import": (init.INIT, importing.IMPORT, success.SUCCESS),
        "check": (init.INIT, audit.AUDIT),
    },
)

"""Drafts belong to one owner and one thread, are bounded, and are never replaced unseen."""

import pytest

from pptgraph import InputError, limits
from pptgraph.storage.drafts import Draft


def test_a_draft_is_replaced_only_by_a_writer_who_has_seen_it(store):
    drafts = store.drafts("ann")
    assert drafts.add("request", Draft("tea", "a.1"))
    assert not drafts.add("request", Draft("coffee", "b.1"))
    assert drafts.replace("request", Draft("green tea", "a.2"), seen_revision="a.1")
    assert not drafts.replace("request", Draft("coffee", "b.1"), seen_revision="a.1")
    assert drafts.get("request") == Draft("green tea", "a.2")

    store.drafts("bob").erase("")
    assert store.drafts("bob").get("request") is None
    assert drafts.values("req") == {"uest": "green tea"}


def test_a_threads_drafts_go_with_it_and_none_is_added_later(store):
    store.threads.claim("t1", "ann").release()
    drafts = store.drafts("ann", "t1")
    assert drafts.add("file", Draft({}, ""), b"figures")
    store.drafts("ann").put("look", "tech")
    assert drafts.data("file") == b"figures"

    store.threads.delete("t1")
    assert not drafts.add("late", Draft({}, ""))
    assert drafts.values("") == {}
    assert store.drafts("ann").values("") == {"look": "tech"}


def test_a_text_and_each_owners_files_are_bounded(store, monkeypatch):
    monkeypatch.setattr(limits, "UNSENT_FILES_MEGABYTES", 1)
    drafts = store.drafts("ann")
    with pytest.raises(InputError, match="too long to be kept"):
        drafts.put("request", "a" * limits.DRAFT_CHARACTERS)
    assert drafts.add("first", Draft({}, ""), bytes(limits.BYTES_PER_MEGABYTE))
    with pytest.raises(InputError, match="more than 1 MB"):
        drafts.add("second", Draft({}, ""), b"x")
    assert store.drafts("bob").add("second", Draft({}, ""), b"x")
    assert list(drafts.values("")) == ["first"]

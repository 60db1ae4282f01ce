"""The services that outlive each run of the page's script, and that all visitors share."""

from functools import cache

from pptgraph.runs.previews import Previews
from pptgraph.runs.service import Runs
from pptgraph.runtime.reloading import SettingsWatch
from pptgraph.settings import load_settings


@cache
def shared_runs() -> Runs:
    """Return the run service of this process. On PostgreSQL it queues its runs, for any worker to take."""
    settings = load_settings()
    return Runs(settings, detach=bool(settings.database_url))


@cache
def shared_previews() -> Previews:
    """Return the previews of this process, whose caches all visitors share."""
    return Previews(shared_runs().services)


@cache
def shared_settings_watch() -> SettingsWatch:
    """Return what keeps this process in step with the files of settings. It notices changes after this first call."""
    return SettingsWatch(shared_runs().services)

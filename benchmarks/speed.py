"""The whole command: its time and memory, its start-up, and the tokens that it uses."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.memory import peak_megabytes
from benchmarks.rig import Rig, open_rig, run_command
from pptgraph.cli import exits
from tests.programs import process, wait_for, wait_for_exit
from tests.standin.server import Call

# The stand-in answers like a hosted model: after 0.5 s, and then at 50 tokens a second.
PACE = (0.5, 50)
# Each case is a number of slides and any flags. All settings have their defaults.
CASES = ((10,), (20,), (40,), (20, "--quick"))
START_UPS = 9
_REQUEST = "{slide_count} slides on solid-state batteries for investors, dark style"
# The package `langgraph` itself is empty. The process ends as pptgraph's does, without tidying up.
_IMPORT_THE_LIBRARIES = "import langgraph.graph, langchain_openai, os; os._exit(0)"
_POLL_SECONDS = 0.02


class _Measurement(NamedTuple):
    seconds: float
    """From the start of the first call to the exit."""
    seconds_with_no_call: float
    seconds_from_launch: float
    tokens_written: int
    megabytes: float


def measure_time() -> Iterator[str]:
    """Time `pptgraph make` once for each case."""
    seconds = {}
    for case in CASES:
        slide_count, *flags = case
        measured = _make_deck(slide_count, flags)
        seconds[case] = measured.seconds
        yield (
            f"{' '.join([f'{slide_count} slides', *flags])}: {measured.seconds:.1f} s from the first call to the exit "
            f"({measured.seconds_with_no_call:.1f} s with no call open), "
            f"{measured.seconds_from_launch:.1f} s from launch, "
            f"{measured.tokens_written:,} tokens written, {measured.megabytes:.0f} MB"
        )
    yield f"40 slides take {seconds[40,] / seconds[10,]:.2f} times as long as 10"


def measure_start_up() -> Iterator[str]:
    """Time `make` up to its first call, beside the import of the libraries and the command that does least."""
    with open_rig() as rig:
        rounds = [
            (
                _seconds_to_the_first_call(rig),
                _seconds_to_run_python("-c", _IMPORT_THE_LIBRARIES),
                _seconds_to_run_python("-m", "pptgraph", "--help"),
            )
            for _ in range(START_UPS)
        ]
    to_first_call, to_import, to_help = map(statistics.median, zip(*rounds, strict=True))
    yield f"importing langgraph and langchain-openai: {to_import:.2f} s (medians of {START_UPS})"
    yield f"`pptgraph make` to its first call: {to_first_call:.2f} s, or {to_first_call / to_import:.2f} times that"
    yield f"`pptgraph --help`: {to_help:.2f} s"


def measure_tokens() -> Iterator[str]:
    """Report what a deck uses, and then what a change to one of its slides uses."""
    with open_rig():
        yield "20 slides: " + _usage_of("make", _REQUEST.format(slide_count=20), "--thread", "t1")
        yield "an edit of one: " + _usage_of("say", "t1", "shorten slide 5")
        yield "20 slides with --quick: " + _usage_of("make", _REQUEST.format(slide_count=20), "--quick")


def _usage_of(*arguments: str) -> str:
    usage = run_command(*arguments, "--json").result["usage"]
    return f"{usage['calls']} chat calls, {usage['tokens_in']:,} tokens in, {usage['tokens_out']:,} out"


def _seconds_to_the_first_call(rig: Rig) -> float:
    launched_at = time.time()
    with process("make", _REQUEST.format(slide_count=20)):
        calls = wait_for(lambda: [call for call in rig.standin.named("MessageReading") if call.start > launched_at])
    return calls[0].start - launched_at


def _seconds_to_run_python(*arguments: str) -> float:
    launched_at = time.time()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.time() - launched_at


def _make_deck(slide_count: int, flags: list[str]) -> _Measurement:
    with open_rig() as rig:
        rig.standin.pace = PACE
        megabytes = 0.0
        launched_at = time.time()
        with process("make", _REQUEST.format(slide_count=slide_count), "--thread", "t1", *flags) as making:
            while making.poll() is None:
                megabytes = max(megabytes, peak_megabytes(making.pid))
                time.sleep(_POLL_SECONDS)
            ended_at = time.time()
            assert wait_for_exit(making).code == exits.SUCCESS
        rig.assert_deck_is_whole("t1", slide_count)
        calls = rig.standin.calls
        seconds = ended_at - calls[0].start
        return _Measurement(
            seconds,
            seconds - _seconds_with_a_call_open(calls),
            ended_at - launched_at,
            rig.view("t1").version()["usage"]["tokens_out"],
            megabytes,
        )


def _seconds_with_a_call_open(calls: list[Call]) -> float:
    """Time in which calls overlap is counted once."""
    total = 0.0
    counted_until = 0.0
    for call in sorted(calls, key=lambda call: call.start):
        if call.end > counted_until:
            total += call.end - max(call.start, counted_until)
            counted_until = call.end
    return total

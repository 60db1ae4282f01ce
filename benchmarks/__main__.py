"""`python -m benchmarks [NAME]...` runs the named benchmarks, or all of them."""

import sys

from benchmarks import editor, growth, interruptions, kills, long_report, reading, rendering, speed, streams, workers

# Each function yields its results as lines of text.
BENCHMARKS = {
    "time": speed.measure_time,
    "start": speed.measure_start_up,
    "tokens": speed.measure_tokens,
    "rendering": rendering.measure_rendering,
    "editor": editor.measure_editor,
    "reading": reading.measure_reading,
    "report": long_report.measure_long_report,
    "growth": growth.measure_growth,
    "kills": kills.measure_kills,
    "resumes": interruptions.measure_resumes,
    "stop": interruptions.measure_stop,
    "takeover": workers.measure_takeover,
    "outage": workers.measure_outage,
    "load": workers.measure_load,
    "streams": streams.measure_streams,
}


def main(names: list[str]) -> None:
    """Run the benchmarks of these names, and print each result as it comes."""
    for name in names:
        if name not in BENCHMARKS:
            sys.exit(f"There is no benchmark {name}. Choose from: {', '.join(BENCHMARKS)}.")
    for name in names:
        for line in BENCHMARKS[name]():
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(BENCHMARKS))

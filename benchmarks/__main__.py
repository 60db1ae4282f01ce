"""`python -m benchmarks [NAME]...` runs the named benchmarks, or all."""

import sys

from benchmarks import interruptions, reading, rendering, speed, workers

ALL = {
    "time": speed.time_taken,
    "start": speed.start_up,
    "tokens": speed.tokens,
    "rendering": rendering.run,
    "reading": reading.run,
    "kills": interruptions.kills,
    "resumes": interruptions.resumes,
    "stop": interruptions.stop,
    "takeover": workers.takeover,
    "load": workers.load,
}

if unknown := set(sys.argv[1:]) - set(ALL):
    sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {', '.join(ALL)}.")
for name in sys.argv[1:] or ALL:
    for line in ALL[name]():
        print(f"{name}: {line}", flush=True)

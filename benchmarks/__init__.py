"""The measurements of docs/benchmarks.md: real processes against the stand-in of the tests."""

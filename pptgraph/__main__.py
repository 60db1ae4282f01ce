"""`python -m pptgraph`."""

from pptgraph.cli.main import main

main()

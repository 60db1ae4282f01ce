"""`make eval`: decks are made from the briefs in `evals/briefs`, and a model judges them against each brief's list."""

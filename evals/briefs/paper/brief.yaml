# The request, the list and the material are model-written, and any company or figure in them is invented.
request: "Make a 10-slide conference talk from our paper, 12 minutes, with speaker notes. The audience is agronomists and orchard advisers."
items:
  - "The main finding is stated early: narrow strips paid, while wide strips brought more bees but no clear net gain."
  - "The design is shown clearly: 12 orchards, each with three randomised plots (control, 3% and 6% of the area), 36 plots, 2023 to 2025."
  - "Figure 1 appears legibly, or is redrawn with its right values, with the point that visits fall with distance and are close to the control by 80 m (narrow strip 14 at 10 m, 7 at 80 m; control 6)."
  - "Yield per planted hectare (41.0, 44.0, 45.0 t) is kept apart from yield per total hectare (41.0, 42.7, 42.3 t), which allows for the land given up."
  - "Net return against the control is shown: +€660 a hectare a year for narrow strips (95% CI 190 to 1,130) and +€290 for wide (-210 to 790), the latter said not to differ significantly from zero."
  - "The fall in aphid colonies is not presented as established (p = 0.11)."
  - "The limits appear: no benefit in the first year, results from 2024 and 2025 only, one variety in one region, and an assumed price of €500 a tonne."
  - "It closes with practical advice from the paper (narrow strips, trees within about 40 m), and content slides have notes that could be spoken."

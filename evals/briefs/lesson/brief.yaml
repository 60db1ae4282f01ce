# The request, the list and the material are model-written, and any company or figure in them is invented.
request: "Make a 10-slide lesson on why we have seasons for my Year 8 science class, from my notes. Include a quick check at the end."
items:
  - "Learning goals appear near the start, in words a 12- or 13-year-old can read."
  - "Pupils are asked to vote or predict before the distance idea is refuted with 147 million km in early January and 152 million km in early July."
  - "A diagram shows the Earth at June and December on either side of the Sun, with its axis tilted (23.4°) the same way in both, and the north leaning towards the Sun in June."
  - "A picture or diagram shows the same beam of light concentrated at a steep angle and spread out at a low one."
  - "London's and Sydney's daylight hours are charted in month order and show opposite seasons (June 16.6 h against 9.9 h; December 7.8 h against 14.4 h)."
  - "The torch activity has steps pupils can follow, what to record, and the warning not to shine it in eyes."
  - "The closing check has at least three questions, with answers in the notes or on a later slide and not beside the questions."
  - "The teacher's private reminders (the trolley, the trip slips) and the excluded topic of precession are not on the slides."

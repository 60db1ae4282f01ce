# The request, the list and the material are model-written, and any company or figure in them is invented.
request: "Turn my memo and numbers into an 11-slide seed pitch deck for Chairfill. It's for a first meeting with VCs."
items:
  - "Within the first two slides it is clear what Chairfill does and for whom: it refills cancelled appointments for UK dental practices."
  - "Monthly recurring revenue is charted in order, from £8,640 in January to £35,760 in December 2025 (149 practices; £429,120 annualised, if given)."
  - "The £60,000 grant in October and the set-up fees are not counted as recurring revenue."
  - "The value to a practice is calculated: 40 cancellations × 45% refilled × £95 is £1,710 a month against a £240 fee (about 7 times), and the 45% is said to come from a 22-practice study."
  - "The market is built bottom-up: 11,000 practices × £2,880 is £31.7M a year, of which the 6,500 on supported software are £18.7M."
  - "Unit economics follow from the sheet: about £1,500 to win a practice, 75% gross margin, payback in about 8 months (about 7 if the set-up fee is explicitly netted)."
  - "The 85-practice chain is shown as an unsigned pilot or pipeline, not as a customer or revenue."
  - "The ask is £1.8M, with its split (45% engineering, 35% sales, 20% support and compliance) and the milestone of 600 practices by December 2027."

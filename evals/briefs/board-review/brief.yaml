# The request, the list and the material are model-written, and any company or figure in them is invented.
request: "Review FY26 against FY25 for our board in 12 slides: where growth came from, the quality of profit, what is shrinking, and what to decide."
items:
  - "The slide after the cover gives the main findings and the decisions."
  - "Revenue is given as €25.82M, 8.9% more than FY25's €23.71M."
  - "A waterfall shows that subscriptions added €2.66M and hardware lost €0.55M."
  - "A chart has subscription revenue for each of the eight quarters, in order."
  - "The gross margin is shown rising from 43.4% to 46.3%, and that of hardware falling from 32.6% to 30.5%."
  - "Operating profit's rise of 51.9% stands beside its rise of 19.1% without the warehouse sale of €1.2M."
  - "The Nordics are down 10.2%, and Iberia is up 39.2%."
  - "No slide adds up the quarters' headcounts, or gives a cause that the file lacks."

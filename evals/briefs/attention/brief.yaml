# The request and the list are model-written.
request: "Explain to engineers in 8 slides how attention works, with the architecture, the formula and the code."
items:
  - "A diagram of a transformer block has arrows for its residual connections."
  - "The formula of scaled dot-product attention is right, and Q, K, V and the scaling are each explained."
  - "The code is indented, and would run."
  - "A worked example with small numbers is calculated correctly."
  - "It says that the cost grows with the square of the sequence's length."

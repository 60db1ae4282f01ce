"""What `langgraph dev` loads. The server brings its own checkpointer, and refuses a graph that has one."""

from pptgraph import build_graph

graph = build_graph()

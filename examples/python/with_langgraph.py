"""LangGraph: YELLOW interrupts the graph, and you answer at the terminal. That takes a self-approve token.

Usage: python with_langgraph.py 'Delete the drafts folder'
"""

import os
import sys
from uuid import uuid4

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from shellgate import Client
from shellgate.langchain import shell_tool

gate = Client(os.environ.get("SHELLGATE_URL", "http://127.0.0.1:7300"), os.environ["SHELLGATE_AGENT_TOKEN"])
tools = [shell_tool(gate, approvals="framework")]

agent = create_agent("openai:gpt-6-luna", tools, checkpointer=InMemorySaver())
thread = {"configurable": {"thread_id": str(uuid4())}}
state = agent.invoke({"messages": sys.argv[1]}, thread)
while "__interrupt__" in state:
    request = state["__interrupt__"][0]
    reply = input(f"{request.value['command']!r}: {request.value['reason']!r}\nRun it? [y/N] ")
    answer = {"id": request.value["id"], "approved": reply.strip().lower() in ("y", "yes")}
    state = agent.invoke(Command(resume={request.id: answer}), thread)
print(state["messages"][-1].text)

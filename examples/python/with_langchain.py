"""LangChain. Usage: python with_langchain.py 'What is in this folder?'"""

import os
import sys

from langchain.agents import create_agent

from shellgate import Client
from shellgate.langchain import shell_tool

gate = Client(os.environ.get("SHELLGATE_URL", "http://127.0.0.1:7300"), os.environ["SHELLGATE_AGENT_TOKEN"])
agent = create_agent("openai:gpt-6-luna", tools=[shell_tool(gate)])

print(agent.invoke({"messages": sys.argv[1]})["messages"][-1].text)

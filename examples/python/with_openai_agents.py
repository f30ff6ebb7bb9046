"""The OpenAI Agents SDK. Usage: python with_openai_agents.py 'What is in this folder?'"""

import os
import sys

from agents import Agent, Runner

from shellgate import AsyncClient
from shellgate.openai_agents import shell_tool

gate = AsyncClient(os.environ.get("SHELLGATE_URL", "http://127.0.0.1:7300"), os.environ["SHELLGATE_AGENT_TOKEN"])
agent = Agent("Developer", tools=[shell_tool(gate)])

print(Runner.run_sync(agent, sys.argv[1]).final_output)

"""The Python client. Usage: python client.py 'ls -la'"""

import os
import sys

from shellgate import Client

with Client(os.environ.get("SHELLGATE_URL", "http://127.0.0.1:7300"), os.environ["SHELLGATE_AGENT_TOKEN"]) as gate:
    execution = gate.execute(sys.argv[1], intent="try the gate")
    if execution["status"] == "pending":
        execution = gate.wait(execution["id"])

print(execution["result"]["stdout"] if "result" in execution else execution["message"])

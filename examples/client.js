// The HTTP client, with live output. Usage: node client.js 'ls -la'
import { createClient } from 'shellgate/client';

const gate = createClient({
  url: process.env.SHELLGATE_URL ?? 'http://127.0.0.1:7300',
  token: process.env.SHELLGATE_AGENT_TOKEN,
});
const { id } = await gate.execute({ command: process.argv[2], intent: 'try the gate', background: true });

for await (const event of gate.stream(id)) {
  if (event.type === 'output') process.stdout.write(event.text);
  else console.log(`[${event.execution.status}] ${event.execution.evaluation.reason}`);
}

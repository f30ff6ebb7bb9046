// Checked by try-installs against the installed package. Each expected error shows that a type is not `any`.
import { createGate, type GateApi, GateError, type Verdict } from 'shellgate';
import { createClient, type Execution } from 'shellgate/client';
import { shellTool } from 'shellgate/tools';

const gates: GateApi[] = [createGate({ profile: 'ci' }), createClient({ url: 'http://127.0.0.1:7300', token: 'any' })];
for (const gate of gates) {
  const { verdict }: Verdict = await gate.evaluate({ command: 'ls' });
  const ask = ({ status }: Execution) => ({ approved: status === 'pending' });
  const text: string = await shellTool(gate, { ask }).run('call', { command: 'ls' });
  // @ts-expect-error
  if (verdict === 'BLUE') throw new GateError('conflict', text);
  // @ts-expect-error
  await gate.execute({ command: 7 });
}
// @ts-expect-error
createGate({ profile: 'lenient' });

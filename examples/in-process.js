// The gate inside your own program, with no server and no model. Usage: node in-process.js 'ls -la'
import { createGate } from 'shellgate';

const gate = createGate({ workspaces: [process.cwd()] });
const { id, status, evaluation, result } = await gate.execute({ command: process.argv[2], intent: 'try the gate' });
// This program holds every role, so it could ask its user and then call gate.approve(id).
if (status === 'pending') await gate.reject(id, { comment: 'This example approves nothing' });
await gate.close();

console.log(`${evaluation.verdict}: ${evaluation.reason}\n${result?.stdout ?? ''}`);

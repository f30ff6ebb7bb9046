// For the Python tests: starts the built server and the scripted model, says where, and stops when stdin closes.
import { text } from 'node:stream/consumers';
import { startAgentModel } from '@shellgate/test-support/agent-model';
import { startStage } from './stage.js';

const [model, { url, workspace, tokens, variables, stop }] = await Promise.all([startAgentModel(), startStage('http')]);
console.log(JSON.stringify({ url, workspace, tokens, variables: { ...variables, ...model.variables } }));
await text(process.stdin);
await Promise.all([model.close(), stop()]);

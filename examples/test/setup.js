// Runs before each test file's imports, because some SDKs read their variables as they load.
import './loopback-only.js';
import { startAgentModel } from '@shellgate/test-support/agent-model';
import { afterAll } from 'vitest';

const model = await startAgentModel();
Object.assign(process.env, model.variables);
afterAll(model.close);

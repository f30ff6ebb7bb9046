import { LlmSettings } from '@shellgate/protocol';
import { openEmbeddedStore } from '@shellgate/store';
import { tempFolder } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { createRedactor } from '@shellgate/text';
import { onTestFinished, vi } from 'vitest';
import { createJudge } from '../src/index.ts';

vi.setConfig({ testTimeout: 60_000 });

export const GATE_SECRET = 'the-gates-own-secret-value';

export function caseOf(overrides = {}) {
  return {
    command: 'frob --all',
    intent: 'Frob the widgets',
    context: { os: 'linux', shell: 'bash', cwd: '/srv/app', workspace: '/srv/app', home: '/home/dev' },
    findings: [{ outcome: 'escalate', code: 'unknown.program', reason: '`frob` is not a known program.' }],
    effects: [{ kind: 'unknown', what: 'program', text: 'frob' }],
    scripts: [],
    profile: 'development',
    policyVersion: 'p1',
    ...overrides,
  };
}

/** Closes a server or store when the test ends. */
export async function closing(opening) {
  const opened = await opening;
  onTestFinished(() => opened.close());
  return opened;
}

export function judgeWith(settings, cache) {
  const parsed = LlmSettings.parse({ deadlineSeconds: 30, ...settings });
  return createJudge({ settings: parsed, cache, redactor: createRedactor([GATE_SECRET]) });
}

/** A judge on the embedded store, and the stand-in server that it asks. */
export async function setUp({ answer, provider, ...settings } = {}) {
  const server = await closing(startModelServer(answer));
  const store = await closing(openEmbeddedStore(tempFolder()));
  return { server, store, judge: judgeWith({ ...server.settings(provider), ...settings }, store) };
}

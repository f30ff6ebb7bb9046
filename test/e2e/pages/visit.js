import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@shellgate/test-support/folders';
import { startServer } from '@shellgate/test-support/server';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { draftWorkspace } from '../draft-workspace.js';
import { launchBrowser } from './browser.js';

export const PATIENCE = { timeout: 30_000 };

/** Starts a browser for the suite. Gives the way to get a fresh server, and a page on which to use it. */
export function useBrowser(program) {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser(program);
  });
  afterAll(() => browser?.close());

  return async function visit({ width = 1280, height = 900, ...options } = {}) {
    const server = await startServer({ workspace: draftWorkspace({}), ...options });
    const context = await browser.newContext({ viewport: { width, height } });
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith('http://127.0.0.1:') || faults.push(request.url()));
    onTestFinished(async () => {
      await Promise.all([context.close(), server.stop()]);
      expect(faults).toEqual([]);
    });
    return { server, page, ...agentOf(server), ...personAt(page, server) };
  };
}

export function agentOf(server) {
  const send = async (path, body) => (await server.request('POST', path, { body })).body;
  const run = (command, request) => send('/execute', { command, ...request });
  return {
    send,
    run,
    /** Asks to delete a new uncommitted folder of the temp workspace. */
    async submit(folder, { more = '', ...request } = {}) {
      writeFiles(server.workspace, { [`${folder}/plan.md`]: 'Not committed\n' });
      const { id, status } = await run(`rm -rf ${folder}${more}`, { sessionId: 'work', ...request });
      expect(status).toBe('pending');
      return id;
    },
    execution: async (id, wait = 30) => (await server.request('GET', `/executions/${id}?wait=${wait}`)).body,
    asApprover: async (method, path, body) =>
      (await server.request(method, path, { token: server.tokens.approver, body })).body,
    exists: (path) => existsSync(join(server.workspace, path)),
  };
}

function personAt(page, server) {
  return {
    async signIn(path, { token = server.tokens.approver, url = server.url } = {}) {
      await page.goto(url + path);
      await page.getByLabel('Approver token').fill(token);
      await page.keyboard.press('Enter');
      if (token === server.tokens.approver) await page.locator('#view > *').first().waitFor();
    },
    button: (name, within = page) => within.getByRole('button', { name, exact: true }),
    /** The card or row that holds this text. */
    item: (text) => page.locator('.card, .row').filter({ hasText: text }),
  };
}

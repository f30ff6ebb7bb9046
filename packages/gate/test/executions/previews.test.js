import { execFileSync } from 'node:child_process';
import { writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { deployment, PATIENT, refusedAs } from '../support/gates.js';

const REQUEST = { command: 'rm -r drafts', previewKey: 'call-1' };

function project() {
  const all = deployment({ files: { 'drafts/a.md': 'a' } });
  execFileSync('git', ['init', '-q'], { cwd: all.workspace });
  async function approved() {
    const { id } = await all.gate.execute(REQUEST);
    await all.gate.approve(id);
    return all.gate.wait(id);
  }
  return { ...all, approved };
}

describe.skipIf(missing('git'))('a preview (needs git)', PATIENT, () => {
  test('runs nothing, asks nobody, and lets the same command be approved', async () => {
    const { gate, read, approved } = project();
    expect((await gate.preview({ ...REQUEST, command: 'touch new' })).verdict).toBe('GREEN');
    expect((await gate.preview(REQUEST)).verdict).toBe('YELLOW');
    expect([read('new'), await gate.listApprovals()]).toEqual([undefined, []]);
    expect((await approved()).status).toBe('completed');
  });

  test('does not cover a larger loss, even if it is repeated', async () => {
    const { gate, read, workspace, approved } = project();
    await gate.preview(REQUEST);
    writeFiles(workspace, { 'drafts/b.md': 'b' });
    await gate.preview(REQUEST);
    expect(await approved()).toMatchObject({ status: 'stale', message: expect.stringContaining('drafts/b.md') });
    expect(read('drafts/b.md')).toBe('b');
  });

  test('stands for no other command', async () => {
    const { gate } = project();
    await gate.preview({ ...REQUEST, command: 'rm -r ./drafts' });
    await refusedAs('conflict', gate.execute(REQUEST));
  });
});

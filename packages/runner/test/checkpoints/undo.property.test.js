import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { ExecutionSettings } from '@shellgate/protocol';
import { tempFolder } from '@shellgate/test-support/folders';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Checkpoints } from '../../src/checkpoints/checkpoints.ts';
import { closeHost, openHost } from '../../src/host.ts';
import { code } from '../setting.js';

const path = fc
  .array(fc.constantFrom('a', 'b', 'ü \n*', '__proto__'), { minLength: 1, maxLength: 3 })
  .map((names) => names.join('/'));
const edits = fc.array(
  fc.oneof(
    fc.record({ path, content: fc.uint8Array({ maxLength: 3 }) }),
    fc.record({ path, link: fc.constantFrom('a', '../b', 'missing', '.') }),
    fc.record({ path, mode: fc.constantFrom(0o700, 0o755, 0o775, 0o2750) }),
    fc.record({ path, folder: fc.constant(true) }),
    fc.record({ path }),
  ),
  { maxLength: 12 },
);

const entryAt = (path) => lstatSync(path, { throwIfNoEntry: false });

function makeFolder(root, folder) {
  if (folder === root) return;
  makeFolder(root, dirname(folder));
  if (entryAt(folder)?.isDirectory()) return;
  rmSync(folder, { force: true });
  mkdirSync(folder);
}

function apply(root, { path: name, content, link, mode, folder }) {
  const path = join(root, name);
  makeFolder(root, folder ? path : dirname(path));
  if (mode && entryAt(path)?.isSymbolicLink() === false) chmodSync(path, mode);
  if (mode || folder) return;
  if (!(content && entryAt(path)?.isFile())) rmSync(path, { recursive: true, force: true });
  if (content) writeFileSync(path, content);
  if (link) symlinkSync(link, path);
}

function describeTree(path) {
  const entry = entryAt(path);
  if (entry.isSymbolicLink()) return `-> ${readlinkSync(path)}`;
  const inside = entry.isFile()
    ? readFileSync(path, 'hex')
    : readdirSync(path).map((name) => [name, describeTree(join(path, name))]);
  return [entry.mode, inside];
}

test('undo restores content, modes, links and deleted files exactly, and can itself be undone', async () => {
  const host = openHost({ settings: ExecutionSettings.parse({}), stateFolder: tempFolder() });
  onTestFinished(() => closeHost(host));
  const checkpoints = new Checkpoints(host);
  const property = fc.asyncProperty(edits, edits, edits, async (initial, byCommand, later) => {
    const workspace = tempFolder();
    const edited = (list) => {
      for (const edit of list) apply(workspace, edit);
      return describeTree(workspace);
    };
    const undo = async (id, force) => {
      const { checkpointId, notCovered } = await checkpoints.restore(id, { force, confirm: true });
      expect(notCovered.join()).not.toContain('could not');
      return checkpointId;
    };
    const before = edited(initial);
    const named = await checkpoints.create(workspace, 'start');
    const { id } = await checkpoints.begin({ workspace, effects: [code(workspace)] });
    const after = edited(byCommand);
    const redo = await undo((await checkpoints.end(id)).id, false);
    expect(describeTree(workspace)).toEqual(before);
    await undo(redo, false);
    expect(describeTree(workspace)).toEqual(after);

    const last = edited(later);
    const back = await undo(named.id, true);
    expect(describeTree(workspace)).toEqual(before);
    await undo(back, false);
    expect(describeTree(workspace)).toEqual(last);
  });
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Gates } from '../gates.ts';
import { projectOf } from '../project.ts';
import { residentFolder } from '../resident/address.ts';
import type { ResidentRequest } from '../resident/protocol.ts';
import { outputRedactor, redactingStream } from '../run/redaction.ts';

/** Hides the secrets in the file that holds the output of a command which the host ran and which failed. */
export function redactOutputFile(request: ResidentRequest, gates: Gates): Promise<void> {
  const { variables, folder, text: file } = request;
  const project = projectOf({ cwd: folder, projectFolders: [variables.CLAUDE_PROJECT_DIR] }, variables);
  return gates.use(project, request, async (gate) => {
    const [original, redacted] = [createHash('sha256'), createHash('sha256')];
    const pieces: Buffer[] = [];
    const stream = redactingStream(outputRedactor(gate, { command: '' }), (bytes) => {
      redacted.update(bytes);
      pieces.push(bytes);
    });
    async function* withoutSecrets() {
      // A background job may go on writing for ever.
      for await (const piece of createReadStream(file, { end: statSync(file).size })) {
        original.update(piece);
        stream.write(piece);
        yield* pieces.splice(0);
      }
      stream.end();
      yield* pieces;
    }
    const draft = join(residentFolder(gates.stateFolder), `output.${randomUUID()}`);
    try {
      await writeFile(draft, withoutSecrets(), { mode: 0o600 });
      if (!original.digest().equals(redacted.digest())) await writeFile(file, createReadStream(draft));
    } finally {
      await rm(draft, { force: true });
    }
  });
}

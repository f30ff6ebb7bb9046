import { isUtf8 } from 'node:buffer';
import { type Redactor, secretsOfVariable } from '@shellgate/text';
import type { ProjectGate } from '../gates.ts';

const secretVariables = new WeakMap<ProjectGate['variables'], ReturnType<typeof secretsOfVariable>>();

/** Hides the secrets of the gate, of the workspace's files, of the command and of the user's variables. */
export function outputRedactor(
  { resources, project, variables }: ProjectGate,
  { command }: { readonly command: string | string[] },
): Redactor {
  const context = { cwd: project.folder, workspace: project.folder, home: project.home };
  const secrets =
    secretVariables.get(variables) ??
    Object.entries(variables).flatMap(([name, value = '']) => secretsOfVariable(name, value));
  secretVariables.set(variables, secrets);
  return resources.judging().evaluator.redactorFor({ command, context }).with(secrets);
}

/** Passes a stream on without its secrets. Every other byte stays as it is, also in what is not text. */
export function redactingStream(redactor: Redactor, write: (bytes: Buffer) => void) {
  let stream = redactor.stream();
  let encoding: 'utf8' | 'latin1' = 'utf8';
  let held: Buffer = Buffer.alloc(0);
  // What a command left in the background may still write.
  let hasEnded = false;
  const pass = (text: string) => text && write(Buffer.from(text, encoding));
  return {
    write(piece: Buffer): void {
      if (hasEnded) return;
      const bytes = Buffer.concat([held, piece]);
      const whole = encoding === 'utf8' ? wholeCharacters(bytes) : bytes;
      held = bytes.subarray(whole.length);
      if (encoding === 'utf8' && !isUtf8(whole)) {
        pass(stream.end());
        [stream, encoding] = [redactor.stream(), 'latin1'];
      }
      pass(stream.write(whole.toString(encoding)));
    },
    end(): void {
      hasEnded = true;
      pass(stream.end());
      if (held.length > 0) write(held);
    },
  };
}

/** Without a last character that may go on in the next piece. */
function wholeCharacters(bytes: Buffer): Buffer {
  for (let back = 1; back <= 3; back++) {
    const byte = bytes[bytes.length - back] ?? 0;
    const length = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : byte >= 0xc0 ? 2 : 1;
    if (length > back) return bytes.subarray(0, -back);
  }
  return bytes;
}

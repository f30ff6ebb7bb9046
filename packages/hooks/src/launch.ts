import { writeSync } from 'node:fs';
import { ownStateFolder } from './resident/address.ts';
import { askResident } from './resident/client.ts';
import { MAX_INPUT_BYTES } from './resident/protocol.ts';

const INPUT_SECONDS = 10;
/** With a reason on stderr, every host takes this exit code as a refusal. */
const BLOCK = 2;

/** Reads a host's call from stdin, prints the resident gate's answer or else its own, and ends the process. */
export async function launchHook(host: string): Promise<never> {
  process.on('uncaughtException', block);
  try {
    const answer = await readInput().then(
      async (text) => (await askResident('hook', host, text)) ?? answerHere(host, text),
      async (error) => (await import('./answer.ts')).refusalFor(host, error),
    );
    await new Promise((resolve) => process.stdout.write(answer, resolve));
    return process.exit(0);
  } catch (error) {
    return block(error);
  }
}

async function answerHere(host: string, text: string): Promise<string> {
  const [{ answerHook }, { Gates }] = await Promise.all([import('./answer.ts'), import('./gates.ts')]);
  const gates = new Gates(ownStateFolder());
  const answer = await answerHook({ host, text, variables: process.env, folder: process.cwd() }, { gates });
  await Promise.race([gates.close(), new Promise((resolve) => setTimeout(resolve, 1000))]);
  return answer;
}

async function readInput(): Promise<string> {
  const late = new Error(`The deadline of ${INPUT_SECONDS} s for its input has passed.`);
  const timer = setTimeout(() => process.stdin.destroy(late), INPUT_SECONDS * 1000);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) break;
  }
  clearTimeout(timer);
  return Buffer.concat(chunks).toString();
}

function block(error: unknown): never {
  try {
    writeSync(2, `shellgate: the hook failed, so this is refused. ${error}\n`);
  } finally {
    process.exit(BLOCK);
  }
}

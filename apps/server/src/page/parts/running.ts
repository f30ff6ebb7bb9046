import type { Approval, GateApi } from '@shellgate/protocol';

const LISTEN_MS = 50;
const TAIL_LENGTH = 32_000;

/** The end of a running command's output. Its stream starts with what was written so far. */
export async function outputSoFar(api: GateApi, { id, status }: Approval): Promise<string | undefined> {
  if (status !== 'running') return undefined;
  const listening = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let text = '';
  try {
    for await (const event of api.stream(id, { signal: listening.signal })) {
      timer ??= setTimeout(() => listening.abort(), LISTEN_MS);
      if (event.type === 'output') text += event.text;
      if (text.length > 4 * TAIL_LENGTH) text = text.slice(-TAIL_LENGTH);
      if (listening.signal.aborted) break;
    }
  } catch (error) {
    if (!listening.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
  }
  return text.slice(-TAIL_LENGTH);
}

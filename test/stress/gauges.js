import { execa } from 'execa';

/** What a server holds just now. */
export async function gaugesOf({ request, tokens, pid }) {
  const { body } = await request('GET', '/metrics', { token: tokens.approver });
  const metric = (name) => Number(new RegExp(`^${name} (\\S+)$`, 'm').exec(body)[1]);
  const children = await execa('pgrep', ['-P', String(pid)], { reject: false, lines: true });
  return {
    heapMb: metric('nodejs_heap_size_used_bytes') / 2 ** 20,
    residentMb: metric('process_resident_memory_bytes') / 2 ** 20,
    descriptors: metric('process_open_fds'),
    children: children.stdout.length,
  };
}

export function quantile(values, share) {
  return Math.round(values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)]);
}

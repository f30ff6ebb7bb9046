import { answerHook } from '../answer.ts';
import { Gates } from '../gates.ts';
import { redactOutputFile } from '../routing/output-file.ts';
import { serveShell } from '../routing/shell.ts';
import { Tickets } from '../routing/tickets.ts';
import { ownStateFolder, residentFolder } from './address.ts';
import { type Exchange, listen } from './listener.ts';
import { type PageServer, ResidentPage } from './page.ts';

const QUIET_MS = 5000;
const IDLE_CHECK_MS = 5 * 60_000;

/** Is the resident gate of this state folder until it is idle, replaced or stopped. */
export async function serveResident(startPage: () => Promise<PageServer>): Promise<void> {
  const page = new ResidentPage(startPage);
  const stateFolder = ownStateFolder();
  const gates = new Gates(stateFolder);
  new Tickets(stateFolder, '', {}).dropExpired();
  const stopped = new Promise((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  // V8 keeps what a burst of work has left for as long as nothing more is allocated.
  const quiet = setTimeout(() => globalThis.gc?.(), QUIET_MS).unref();
  const listener = await listen(residentFolder(stateFolder), (exchange) =>
    serve(exchange, gates, page).finally(() => quiet.refresh()),
  );
  setInterval(() => {
    if (page.isIdle) void page.close();
    if (page.isIdle && gates.isEmpty) listener.retire();
  }, IDLE_CHECK_MS).unref();
  await Promise.race([listener.retired, stopped]);
  listener.retire();
  await Promise.allSettled([gates.close(), page.close()]);
}

async function serve(exchange: Exchange, gates: Gates, page: ResidentPage): Promise<void> {
  const { request, signal } = exchange;
  switch (request.operation) {
    case 'hook':
      return exchange.answer(await answerHook(request, { gates, page, signal }));
    case 'shell':
      return serveShell(exchange, gates);
    case 'redact':
      await redactOutputFile(request, gates);
      return exchange.answer('');
    case 'open':
      return exchange.answer(await page.open(gates.settingsFor(request)));
    case 'page':
      return exchange.answer(await page.urlFor(gates.settingsFor(request)));
    default:
      return exchange.answer('');
  }
}

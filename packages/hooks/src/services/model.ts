import { redactorFor } from '@shellgate/gate/config/secrets';
import { storesFor } from '@shellgate/gate/storage/stores';
import { type Case, createJudge, type Opinion } from '@shellgate/judge';
import type { Settings } from '@shellgate/protocol';

export async function askModel(settings: Settings, subject: Case): Promise<{ opinion: Opinion; model?: string }> {
  const stores = storesFor(settings);
  try {
    const judge = createJudge({ settings: settings.llm, cache: stores.cache, redactor: redactorFor(settings) });
    if (!judge) throw new Error('No model is configured.');
    return { opinion: await judge.review(subject), model: judge.model };
  } finally {
    await stores.close();
  }
}

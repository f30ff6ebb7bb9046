import { call, root } from './api.browser.js';
import { refresh } from './live.browser.js';

const notice = document.querySelector('#notice');
const post = async (path, body) => (await call('POST', `../${path}`, { body })).json();
const files = ({ changes }) => `${changes.length} ${changes.length === 1 ? 'file' : 'files'}`;
let dismissal;

const ACTIONS = {
  async approve(id, { form }) {
    const choice = form.grant.value;
    const grant = Number(choice) ? { minutes: Number(choice) } : choice || undefined;
    const { status, message } = await post(`approvals/${id}/approve`, { comment: commentIn(form), grant });
    const view = () => location.assign(new URL(`approvals/${id}`, root));
    tell(status === 'stale' ? `Not run. ${message}` : 'Approved.', ['View', view]);
  },
  async reject(id, { form }) {
    await post(`approvals/${id}/reject`, { comment: commentIn(form) });
    tell('Rejected. The agent is told.');
  },
  undo: (id) => restore(`executions/${id}/undo`),
  async revoke(id) {
    await call('DELETE', `../grants/${id}`);
    tell('Revoked.');
  },
  async resume(id, { dataset: { caller } }) {
    await call('POST', `../sessions/${id}/resume?${new URLSearchParams({ caller })}`);
    tell('Resumed.');
  },
};

export async function act(button) {
  if (button.ariaDisabled) return;
  button.ariaDisabled = 'true';
  await reportingFailure(async () => {
    await ACTIONS[button.dataset.action](encodeURIComponent(button.dataset.id), button);
    await refresh();
  });
  button.ariaDisabled = null;
}

async function restore(path, force = false) {
  try {
    const restored = await post(path, { force });
    const takeBack = () => restore(`checkpoints/${encodeURIComponent(restored.checkpointId)}/restore`);
    tell(`Restored ${files(restored)}.`, ['Take back', takeBack]);
  } catch (error) {
    if (error.status !== 409 || force) throw error;
    tell(error.message, ['Overwrite', () => restore(path, true)]);
  }
}

function commentIn(form) {
  return form.comment.value.trim() || undefined;
}

function reportingFailure(work) {
  return work().catch((error) => tell(error.status ? error.message : 'The service did not answer.'));
}

function tell(message, [label, follow] = []) {
  notice.replaceChildren(Object.assign(document.createElement('span'), { textContent: message }));
  if (label) {
    const onclick = () => reportingFailure(async () => follow());
    notice.append(Object.assign(document.createElement('button'), { textContent: label, onclick }));
  }
  clearTimeout(dismissal);
  dismissal = setTimeout(() => notice.replaceChildren(), label ? 20_000 : 8000);
}

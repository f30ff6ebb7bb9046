import { call, root } from './api.browser.js';
import { confirmed } from './dialog.browser.js';
import { waitingCards } from './items.browser.js';
import { redraw, refresh } from './live.browser.js';

const RESTORE_PATIENCE_MS = 600_000;
const post = (path, body, patienceMs) => call('POST', `../${path}`, { body, patienceMs });
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
const commentIn = (form) => form.comment.value.trim() || undefined;
const dismissals = new WeakMap();

/** Each gives the notice for its success, or nothing if the person thought better of it. */
const ACTIONS = {
  approve: {
    verb: 'approve',
    async run({ key, name, form }) {
      const choice = form.grant.value;
      const grant = Number(choice) ? { minutes: Number(choice) } : choice || undefined;
      const { status, message } = await post(`approvals/${key}/approve`, { comment: commentIn(form), grant });
      return status === 'stale' ? `Not run: ${name}. ${message}` : `Approved ${name}.`;
    },
  },
  reject: {
    verb: 'reject',
    run: ({ key, name, form }) =>
      post(`approvals/${key}/reject`, { comment: commentIn(form) }).then(() => `Rejected ${name}.`),
  },
  stop: { verb: 'stop', run: ({ key, name }) => post(`executions/${key}/cancel`).then(() => `Stopped ${name}.`) },
  undo: { verb: 'undo', run: ({ target, name }) => restore(target, `Undid ${name}`) },
  undoSince: { verb: 'undo back to', run: undoSince },
  takeBack: {
    verb: 'take back the undo of',
    run: ({ target, name }) => restore(target, `Took back the undo of ${name}`),
  },
  revoke: {
    verb: 'revoke the grant for',
    run: ({ target, name }) => call('DELETE', `../grants/${target}`).then(() => `Revoked the grant for ${name}.`),
  },
  resume: { verb: 'resume', run: ({ target, name }) => post(target).then(() => `Resumed the session ${name}.`) },
};

/** By the option that overrules each. */
const OBJECTIONS = {
  force: { question: 'Overwrite later work?', yes: 'Overwrite' },
  confirm: { question: 'Undo changes that may be somebody else’s?', yes: 'Undo them too' },
};

const LIST_ACTIONS = {
  redraw,
  showNew: ({ dataset }) => location.assign(new URL(dataset.target, root)),
  rejectAll,
};

export async function act(button) {
  const { action, target } = button.dataset;
  if (action in LIST_ACTIONS) return LIST_ACTIONS[action](button);
  await perform(button.closest('[data-key]'), ACTIONS[action], { target, form: button.form });
  await refresh();
}

/** Resolves to whether it was done. */
async function perform(item, { verb, run }, details) {
  if (item.ariaBusy) return false;
  const name = `“${item.dataset.name}”`;
  item.ariaBusy = 'true';
  tell(item, `Trying to ${verb} ${name}…`);
  try {
    const success = await run({ key: encodeURIComponent(item.dataset.key), name, ...details });
    tell(item, success, { forMs: 5000 });
    // The button is about to be disabled. From here, Tab goes on to the next item.
    if (item.contains(document.activeElement)) item.querySelector('.notice').focus({ preventScroll: true });
    return success !== undefined;
  } catch ({ status, message }) {
    const lead = status < 500 ? 'Could not' : 'Got no confirmation when trying to';
    tell(item, `${lead} ${verb} ${name}. ${message.replace(/\.?$/, '.')}`, { forMs: 30_000, isFault: true });
    return false;
  } finally {
    item.ariaBusy = null;
  }
}

/** Rejects the cards that the question listed, and none that came after it. */
async function rejectAll(button) {
  const cards = waitingCards(button.closest('.group')?.dataset.group);
  const answer = await confirmed({
    question: `Reject ${counted(cards.length, 'command')}?`,
    items: cards.map(({ dataset }) => dataset.name),
    yes: `Reject ${cards.length}`,
    withComment: true,
  });
  if (!answer) return;
  for (const card of cards) {
    const value = commentIn(card.querySelector('.decision')) ?? answer.comment ?? '';
    await perform(card, ACTIONS.reject, { form: { comment: { value } } });
  }
  await refresh();
}

/** Asks again if another step comes while the question is open, so that nothing unlisted is undone. */
async function undoSince({ target, name }) {
  for (let agreed = []; ; ) {
    const checkpoints = await call('GET', '../checkpoints?limit=10000');
    const first = checkpoints.find(({ id }) => id === target);
    const steps = checkpoints.filter(
      ({ kind, workspace, createdAt, undone }) =>
        kind === 'run' && !undone && workspace === first?.workspace && createdAt >= first.createdAt,
    );
    if (steps.every(({ id }) => agreed.includes(id)))
      return restore(target, `Undid ${name} and every later step`, { since: true });
    const answer = await confirmed({
      question: `Undo ${counted(steps.length, 'step')}?`,
      detail: `This takes back ${name} and every later step in ${first.workspace}, whichever session made it.`,
      items: steps.map(({ command = 'A command' }) => command),
      yes: `Undo ${steps.length}`,
    });
    if (!answer) return undefined;
    agreed = steps.map(({ id }) => id);
  }
}

async function restore(checkpoint, done, options = {}) {
  try {
    const { total, notCovered } = await post(
      `checkpoints/${encodeURIComponent(checkpoint)}/restore`,
      options,
      RESTORE_PATIENCE_MS,
    );
    const restored = total > 0 ? `${done}: ${counted(total, 'change')}.` : `${done} already.`;
    return notCovered.length > 0 ? `${restored} Not covered: ${notCovered.join(' ')}` : restored;
  } catch (error) {
    const objection = error.status === 409 && !options[error.field] && OBJECTIONS[error.field];
    if (!objection) throw error;
    const answer = await confirmed({ ...objection, detail: error.message });
    return answer && restore(checkpoint, done, { ...options, [error.field]: true });
  }
}

/** A notice lies over its own item's status line, and so covers nothing else. */
function tell(item, message = '', { forMs, isFault = false } = {}) {
  const notice = item.querySelector('.notice');
  notice.textContent = message;
  notice.classList.toggle('alert', isFault);
  clearTimeout(dismissals.get(notice));
  if (forMs)
    dismissals.set(
      notice,
      setTimeout(() => notice.replaceChildren(), forMs),
    );
}

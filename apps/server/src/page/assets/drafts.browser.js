// What was typed or chosen on a card outlasts Back and a reload, in this tab.
const keyOf = (card) => `shellgate draft ${card.dataset.key}`;

export function saveDraft(form) {
  sessionStorage.setItem(keyOf(form.closest('.card')), JSON.stringify([form.comment.value, form.grant.value]));
}

export function restoreDraft(card) {
  const form = card.querySelector('.decision');
  const draft = form && sessionStorage.getItem(keyOf(card));
  if (draft) [form.comment.value, form.grant.value] = JSON.parse(draft);
}

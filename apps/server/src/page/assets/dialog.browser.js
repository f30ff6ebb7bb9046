const dialog = document.querySelector('dialog');
const form = dialog.querySelector('form');

/** Asks before an act that reaches several things. Gives nothing on a no, and otherwise `{ comment }`. */
export async function confirmed({ question, detail = '', items = [], yes, withComment = false }) {
  const entry = (textContent) => Object.assign(document.createElement('li'), { textContent });
  form.reset();
  form.querySelector('h1').textContent = question;
  form.querySelector('p').textContent = detail;
  form.querySelector('ul').replaceChildren(...items.map(entry));
  form.agree.textContent = yes;
  form.comment.hidden = !withComment;
  dialog.returnValue = '';
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener('close', resolve, { once: true }));
  return dialog.returnValue ? { comment: form.comment.value.trim() || undefined } : undefined;
}

// The second half of a double click must not answer a question that the first half opened.
dialog.addEventListener('click', (event) => {
  if (event.detail > 1) event.preventDefault();
});

/// <reference path="./assets/raw.d.ts" />
import actions from './assets/actions.browser.js?raw';
import activity from './assets/activity.css?raw';
import api from './assets/api.browser.js?raw';
import card from './assets/card.css?raw';
import dialog from './assets/dialog.browser.js?raw';
import drafts from './assets/drafts.browser.js?raw';
import icon from './assets/icon.svg?raw';
import items from './assets/items.browser.js?raw';
import lists from './assets/lists.css?raw';
import live from './assets/live.browser.js?raw';
import main from './assets/main.browser.js?raw';
import output from './assets/output.css?raw';
import page from './assets/page.css?raw';

const SCRIPTS = Object.entries({ actions, api, dialog, drafts, items, live, main });

export const ASSETS: readonly { name: string; type: string; text: string }[] = [
  { name: 'page.css', type: 'text/css', text: page + card + lists + activity + output },
  { name: 'icon.svg', type: 'image/svg+xml', text: icon },
  ...SCRIPTS.map(([name, text]) => ({ name: `${name}.browser.js`, type: 'text/javascript', text })),
];

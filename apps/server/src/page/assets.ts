/// <reference path="./assets/raw.d.ts" />
import actions from './assets/actions.browser.js?raw';
import api from './assets/api.browser.js?raw';
import card from './assets/card.css?raw';
import icon from './assets/icon.svg?raw';
import lists from './assets/lists.css?raw';
import live from './assets/live.browser.js?raw';
import main from './assets/main.browser.js?raw';
import page from './assets/page.css?raw';

const SCRIPTS = Object.entries({ actions, api, live, main });

export const ASSETS: readonly { name: string; type: string; text: string }[] = [
  { name: 'page.css', type: 'text/css', text: page + card + lists },
  { name: 'icon.svg', type: 'image/svg+xml', text: icon },
  ...SCRIPTS.map(([name, text]) => ({ name: `${name}.browser.js`, type: 'text/javascript', text })),
];

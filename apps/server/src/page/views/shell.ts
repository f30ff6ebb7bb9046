import { html } from 'hono/html';
import type { Markup } from './text.ts';

/** `root` leads to /ui/ from the page's address. Relative links let a proxy serve the gate below a path. */
export function shellView(root: string): Markup {
  return html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="robots" content="noindex">
    <title>shellgate</title>
    <link rel="icon" href="${root}assets/icon.svg">
    <link rel="stylesheet" href="${root}assets/page.css">
    <script type="module" src="${root}assets/main.browser.js"></script>
  </head>
  <body>
    <header class="top">
      <span class="brand"><img src="${root}assets/icon.svg" alt="" width="28" height="28">shellgate</span>
      <nav class="signed-in" aria-label="Views">
        <a href="${root}approvals">Queue</a>
        <a href="${root}history">History</a>
        <a href="${root}grants">Grants</a>
      </nav>
      <span id="connection" class="signed-in" role="status"></span>
      <button id="sign-out" type="button" class="signed-in plain">Sign out</button>
    </header>
    <main>
      <form id="sign-in" class="panel" method="post">
        <h1>Sign in to review commands</h1>
        <p>Use the approver's token. <code>shellgate serve</code> showed it once, at its first start.</p>
        <label for="token">Approver token</label>
        <input id="token" name="token" type="password" autocomplete="current-password" required>
        <p id="sign-in-fault" role="alert"></p>
        <button type="submit" class="primary">Sign in</button>
      </form>
      <div id="view" class="signed-in" tabindex="-1"></div>
      <noscript>This page needs JavaScript. <code>shellgate approvals</code> does the same in a terminal.</noscript>
    </main>
    <div id="notice" role="status"></div>
  </body>
</html>`;
}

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
        <a href="${root}activity">Activity</a>
        <a href="${root}grants">Grants</a>
      </nav>
      <span id="connection" class="signed-in" role="status"></span>
      <button id="sign-out" type="button" class="signed-in plain acts">Sign out</button>
      <button id="promote" type="button" class="signed-in plain">Sign in</button>
    </header>
    <main>
      <form id="sign-in" class="panel" method="post">
        <h1>Sign in to review commands</h1>
        <p>Use the approver's token. <code>shellgate serve</code> showed it once, at its first start, and <code>shellgate tokens rotate approver</code> makes a new one.</p>
        <label for="token">Approver token</label>
        <input id="token" name="token" type="password" autocomplete="current-password" required>
        <p id="sign-in-fault" role="alert"></p>
        <button type="submit" class="primary">Sign in</button>
      </form>
      <div id="view" class="signed-in" tabindex="-1"></div>
      <noscript>This page needs JavaScript. <code>shellgate approvals</code> does the same in a terminal.</noscript>
    </main>
    <dialog class="panel" aria-labelledby="question">
      <form method="dialog">
        <h1 id="question"></h1>
        <p></p>
        <ul tabindex="0"></ul>
        <textarea name="comment" rows="2" maxlength="4000" aria-label="Reason" placeholder="Comment for the agent (optional)"></textarea>
        <footer>
          <button value="" autofocus>Cancel</button>
          <button name="agree" value="yes" class="danger"></button>
        </footer>
      </form>
    </dialog>
  </body>
</html>`;
}

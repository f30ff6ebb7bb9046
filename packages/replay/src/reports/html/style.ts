export const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#dde1e6, #343a42); --card: light-dark(#fff, #1b1f24); }
body { display: grid; grid-template-columns: 1fr 1fr; gap: 16px; max-width: 1200px; margin: 0 auto; padding: 24px;
  font: 15px/1.45 system-ui, sans-serif; background: light-dark(#f4f5f7, #111417); }
body > h1, body > p, .wide { grid-column: 1 / -1; margin: 0; }
section { min-width: 0; overflow-x: auto; padding: 16px 20px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
h2 { margin: 0 0 12px; font-size: 17px; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 6px 10px; border-top: 1px solid var(--line); text-align: left; vertical-align: top; }
th { white-space: nowrap; }
tr:first-child > * { border-top: 0; }
code { font-size: 13px; white-space: pre-wrap; overflow-wrap: anywhere; }
small { display: block; overflow-wrap: anywhere; }
small, .quiet { color: light-dark(#5d6670, #9aa4af); }
.GREEN { color: light-dark(#16793a, #4cc374); }
.YELLOW { color: light-dark(#a36a00, #e8b339); }
.RED { color: light-dark(#c4262e, #ff7078); }
.right { background: #2ea04326; }
.wrong { background: #e5484d33; font-weight: 600; }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.tiles { display: flex; flex-wrap: wrap; gap: 0 48px; }
.tiles p { margin: 0 0 12px; }
.tiles b { display: block; font-size: 32px; line-height: 1.1; }
.chart { width: 25%; vertical-align: middle; }
.bar { display: flex; min-width: 2px; height: 14px; overflow: hidden; border-radius: 3px; color: #4a7fd4; }
.bar i { background: currentColor; }
.bar .YELLOW { color: #e8b339; }
.faint { opacity: 0.35; }
.scroll { max-height: 480px; overflow-y: auto; }
.commands { table-layout: fixed; min-width: 600px; }
.commands th:first-child { width: 130px; }
.commands td { overflow-wrap: anywhere; }
form { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin-bottom: 12px; }
input { flex: 1; }
input, select, button { padding: 6px 10px; font: inherit; }
@media (max-width: 800px) { body { padding: 12px; } section { grid-column: 1 / -1; } }
`;

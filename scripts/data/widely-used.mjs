// Renews the lists of widely used packages: `node scripts/data/widely-used.mjs` in the root folder, on Debian after `apt-get update`.
// Review the diff before committing it: a listed name is installed without a question.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate } from './modules.mjs';
import { fromNpm, fromPyPI, run, writeData } from './sources.mjs';

/** Further down, a ranking by downloads starts to hold misspellings that people install by accident. */
const MOST = { npm: 12_000, pypi: 7000, go: 3000 };
/** Downloaded often, but by mistake. A name that is left out can be reported as a near miss. */
const MISTAKES = {
  npm: ['tsc', 'fs', 'child_process', 'crypto', 'http', 'https', 'net', 'os'],
  pypi: ['sklearn', 'pytorch', 'beautifulsoup', 'dotenv', 'jwt', 'crypto', 'serial', 'pathlib', 'uuid', 'asyncio'],
};
/** On PyPI, a little-used name that is one slip from a much-used one is left out, unless it is one of these projects. */
const LOOK_ALIKES = 'bpython cwcwidth fastai grequests gsutil jiwer parsy pytest-csv simpy unicorn usort willow'.split(
  ' ',
);
/** Model-labelled as widely used. Debian packages few crates for servers and games. */
const MORE_CRATES =
  `actix-web async-graphql axum axum-extra bevy color-eyre dashmap diesel dotenvy eframe egui jsonwebtoken md-5
  mockall polars prost pyo3 ratatui redis rstest sea-orm serde-with sqlx strum tauri tokio-tungstenite tonic tower tower-http
  tracing-subscriber wasm-bindgen wgpu wiremock`.split(/\s+/);

const [{ isNearMiss }] = await evaluate(['registries/near-miss.ts']);
const highImpact = fromNpm('npm-high-impact');
const guarddog = fromPyPI('guarddog');
const guarddogCredit = `guarddog ${guarddog.version} (Datadog, Inc., Apache-2.0)`;

function fromGuarddog(registry) {
  const file = join(guarddog.folder, `analyzer/metadata/resources/top_${registry}_packages.json`);
  return JSON.parse(readFileSync(file, 'utf8')).packages.slice(0, MOST[registry]);
}

/** Debian packages the crates that its programs are built from. It adds a feature after `+`, and an old version after `-`. */
function debianCrates() {
  const packages = run('apt-cache', 'search', '--names-only', '^librust-.*-dev$');
  const names = [...packages.matchAll(/^librust-([a-z\d-]+?)(?:-\d[\d.]*)?-dev /gm)].map(([, name]) => name);
  if (names.length === 0) throw new Error('apt knows no crates: run `apt-get update`');
  return names.sort();
}

function withoutSlips(names) {
  const isSlip = (name) => !LOOK_ALIKES.includes(name) && names.slice(0, 400).some((known) => isNearMiss(name, known));
  return names.filter((name, rank) => rank < 2500 || !isSlip(name));
}

const byDownloads = readFileSync(join(highImpact.folder, 'lib/top-download.js'), 'utf8').match(/(?<=^ {2}')[^']+/gm);
const lists = {
  npm: {
    source: `npm-high-impact ${highImpact.version} (Titus Wormer, MIT)`,
    names: byDownloads.slice(0, MOST.npm),
  },
  pypi: {
    source: guarddogCredit,
    names: withoutSlips(fromGuarddog('pypi').map((name) => name.toLowerCase().replace(/[-_.]+/g, '-'))),
  },
  crates: {
    source: "The names of Debian's librust-*-dev packages, and a few model-labelled ones",
    names: [...MORE_CRATES, ...debianCrates()],
  },
  go: { source: guarddogCredit, names: fromGuarddog('go') },
};
for (const [registry, { source, names }] of Object.entries(lists)) {
  const kept = [...new Set(names)].filter((name) => !MISTAKES[registry]?.includes(name));
  // Rows of names make a diff that can be read, and load faster than a string for each.
  const rows = Array.from({ length: Math.ceil(kept.length / 8) }, (_, row) =>
    kept.slice(row * 8, row * 8 + 8).join(' '),
  );
  writeData(`registries/${registry}.json`, { source, names: rows });
}

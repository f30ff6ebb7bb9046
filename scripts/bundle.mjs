// Bundles the workspaces into dist/, split so that each subcommand loads only what it needs.
import { chmodSync, copyFileSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { directImports } from './direct-imports.mjs';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
// zod is installed only for the type declarations: bundled, it loads faster.
const { zod: _, ...dependencies } = manifest.dependencies;

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    shellgate: 'apps/cli/src/cli.ts',
    index: 'packages/gate/src/index.ts',
    worker: 'packages/gate/src/thread/worker.ts',
    client: 'packages/client/src/index.ts',
    ai: 'packages/client/src/frameworks/ai.ts',
    'claude-agent': 'packages/client/src/frameworks/claude-agent.ts',
    langchain: 'packages/client/src/frameworks/langchain.ts',
    'openai-agents': 'packages/client/src/frameworks/openai-agents.ts',
    tools: 'packages/client/src/frameworks/tools.ts',
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys({ ...dependencies, ...manifest.optionalDependencies, ...manifest.peerDependencies }),
  // Bundled CommonJS dependencies still call require() for Node's own modules.
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
  // Its main file is UMD, whose inner require() calls cannot be bundled.
  alias: { 'jsonc-parser': './packages/hooks/node_modules/jsonc-parser/lib/esm/main.js' },
  loader: { '.css': 'text', '.svg': 'text', '.browser.js': 'text' },
  plugins: [directImports],
  // Names and lines stay, so that a stack trace can be read.
  minifyWhitespace: true,
  lineLimit: 200,
  logLevel: 'warning',
});
copyFileSync('docs/policy.schema.json', 'dist/policy.schema.json');
cpSync('packages/hooks/plugin', 'dist/shell', { recursive: true });
// The resident gate takes a new bin for an upgrade, so it comes last.
copyFileSync('apps/cli/src/shellgate.cjs', manifest.bin.shellgate);
chmodSync(manifest.bin.shellgate, 0o755);

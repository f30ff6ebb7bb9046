// Bundles the workspaces into dist/, split so that each subcommand loads only what it needs.
import { chmodSync, copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { withDirectImports } from './direct-imports.mjs';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
// zod is installed only for the type declarations: bundled, it loads faster.
const { zod: _, ...dependencies } = manifest.dependencies;

const loadLess = {
  name: 'load-less',
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: withDirectImports(readFileSync(path, 'utf8')),
      loader: 'ts',
    }));
    // The analyzer's long lists stay files of their own, which it loads on first use.
    onLoad({ filter: /analyzer.src.+\.json$/ }, ({ path }) => ({ contents: readFileSync(path), loader: 'copy' }));
  },
};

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
  assetNames: 'chunks/[name]-[hash]',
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
  plugins: [loadLess],
  // Names and lines stay, so that a stack trace can be read.
  minifyWhitespace: true,
  lineLimit: 200,
  logLevel: 'warning',
});
// For each chunk, Node looks upwards for this file.
writeFileSync('dist/chunks/package.json', '{ "type": "module" }\n');
copyFileSync('docs/policy.schema.json', 'dist/policy.schema.json');
cpSync('packages/hooks/plugin', 'dist/shell', { recursive: true });
// The resident gate takes a new bin for an upgrade, so it comes last.
copyFileSync('apps/cli/src/shellgate.cjs', manifest.bin.shellgate);
chmodSync(manifest.bin.shellgate, 0o755);

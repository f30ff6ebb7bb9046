import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { startAgentModel } from './agent-model.js';
import { writeFiles } from './folders.js';

const settingsIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

/** How each coding agent is started without a terminal, with its telemetry and update checks off. */
const CLIS = {
  claude: ({ url }) => ({
    args: ['--print', '--output-format', 'json'],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'stand-in', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
  }),
  codex: ({ url }) => ({
    // Only Codex's own screen can trust a hook.
    args: ['exec', '--dangerously-bypass-hook-trust', '--skip-git-repo-check'],
    files: {
      '.codex/config.toml': `model = "gpt-5.5"
        model_provider = "stand-in"
        check_for_update_on_startup = false
        analytics = { enabled = false }
        feedback = { enabled = false }
        features = { plugins = false, apps = false, code_mode = false }
        model_providers.stand-in = { name = "stand-in", base_url = "${url}/v1", wire_api = "responses" }`,
    },
  }),
  gemini: ({ url }, home) => ({
    args: ['--model', 'gemini-2.5-flash'],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'stand-in', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    files: {
      '.gemini/settings.json': JSON.stringify({
        ...settingsIn(`${home}/.gemini/settings.json`),
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        model: { disableLoopDetection: true },
      }),
    },
  }),
  copilot: ({ url }) => ({
    args: ['--model', 'gpt-4.1'],
    env: { COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_OFFLINE: 'true', COPILOT_AUTO_UPDATE: 'false' },
  }),
  opencode: ({ url }) => ({
    args: ['run'],
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      npm_config_offline: 'true',
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: 'stand-in/model',
        autoupdate: false,
        share: 'disabled',
        provider: {
          'stand-in': { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { model: {} } },
        },
      }),
    },
  }),
};

/** Points an agent in a temp `home` at the stand-in model. Gives its arguments and its whole environment. */
export function prepareAgent(name, model, home) {
  const { args, env, files = {} } = CLIS[name](model, home);
  writeFiles(home, files);
  // The stand-in opens no tunnel, so a call to anything else gets nowhere.
  const offline = { HTTPS_PROXY: model.url, HTTP_PROXY: model.url, NO_PROXY: '127.0.0.1,localhost' };
  return { args, env: { PATH: process.env.PATH, HOME: home, SHELL: '/bin/bash', ...offline, ...env } };
}

/**
 * Has a real coding agent work through `steps` (see agent-model.js) in `cwd`, with a temp `home` and none of this
 * machine's variables. Gives what its model was told of each step.
 */
export async function runAgent(name, { program = name, home, cwd, steps, flags = [], env, beforeTurn }) {
  let results = [];
  const model = await startAgentModel({
    beforeTurn(latest) {
      results = latest;
      return beforeTurn?.(latest);
    },
  });
  try {
    const cli = prepareAgent(name, model, home);
    const { stdout, stderr, exitCode } = await execa(program, [...cli.args, ...flags], {
      cwd,
      input: `${steps.join('\n')}\n`,
      env: { ...cli.env, ...env },
      extendEnv: false,
      reject: false,
      timeout: 200_000,
    });
    return { results, stdout, stderr, exitCode };
  } finally {
    await model.close();
  }
}

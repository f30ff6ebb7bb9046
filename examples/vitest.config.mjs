export default { test: { setupFiles: ['test/setup.js'], testTimeout: 120_000, hookTimeout: 120_000 } };

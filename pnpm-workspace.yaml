packages:
  - apps/*
  - examples
  - packages/*
  - test
  - test/support

autoInstallPeers: false
confirmModulesPurge: false
saveExact: true
updateNotifier: false
# These ship prebuilt binaries, so no dependency needs to run an install script.
ignoredBuiltDependencies:
  - esbuild
  - lmdb
  - msgpackr-extract
# The published package's optional peers. Only the examples install them, and dist/ must find the same copies.
publicHoistPattern:
  - "@anthropic-ai/claude-agent-sdk"
  - "@langchain/core"
  - "@langchain/langgraph"
  - "@openai/agents"
  - ai

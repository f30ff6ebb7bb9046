packages:
  - apps/*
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

packages:
  - packages/*
updateNotifier: false
minimumReleaseAge: 1440
shellEmulator: true
allowBuilds:
  node: true
  esbuild: false

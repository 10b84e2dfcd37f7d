packages:
  - packages/*
  - apps/*
  - tooling/*
  - eval

# Pi installs Git packages with npm, which rejects `workspace:` ranges.
linkWorkspacePackages: true

permissions:
  protobufjs: { build: false }
  tsdown: { skills: false }

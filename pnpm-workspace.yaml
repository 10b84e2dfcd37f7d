packages:
  - packages/*
  - apps/*
  - tooling/*
  - eval

# Pi installs Git packages with npm, which rejects `workspace:` ranges.
linkWorkspacePackages: true

permissions:
  ai: { skills: false }
  esbuild: { build: false }
  protobufjs: { build: false }
  tsdown: { skills: false }

# Only this SDK's types are used, to check the Claude Code adapter. Its binaries and its server library are not.
overrides:
  "@anthropic-ai/claude-agent-sdk-*:optional": "-"
  "@anthropic-ai/claude-agent-sdk>@modelcontextprotocol/sdk": "-"

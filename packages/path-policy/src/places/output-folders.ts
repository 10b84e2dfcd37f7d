import { lazy, words } from "@piexis/shared";

/** Only a tool makes a folder of such a name. */
const TOOL_FOLDERS = `
  node_modules bower_components jspm_packages .pnpm-store .next .nuxt .svelte-kit .astro .turbo .parcel-cache .vite
  .docusaurus .nyc_output .sass-cache .angular
  __pycache__ __pypackages__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .pytype .pyre .tox .nox .eggs htmlcov
  .dart_tool DerivedData CMakeFiles .zig-cache zig-cache zig-out .stack-work dist-newstyle elm-stuff .elixir_ls
  .bloop .metals .jekyll-cache .phpunit.cache`;

/** People use these names too, so they count only where Git ignores them. */
const BUILD_FOLDERS = `
  build builds _build .build dist out .output target obj coverage .coverage cache .cache generated __generated__
  storybook-static playwright-report blob-report test-results TestResults _site .gradle .kotlin .cxx .nx .expo
  .serverless cdk.out .aws-sam .swc .rollup.cache .wireit .direnv`;

export const toolFolders = lazy(() => new Set(words(TOOL_FOLDERS)));
export const buildFolders = lazy(() => new Set(words(BUILD_FOLDERS)));

/** Whether a folder of this name is most likely a tool's output, for where Git is not asked. */
export const isOutputName = (name: string): boolean => toolFolders().has(name) || buildFolders().has(name);

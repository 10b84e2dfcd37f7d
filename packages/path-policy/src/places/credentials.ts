import {
  below,
  holdsPrivateKey,
  holdsToken,
  isWithin,
  lazy,
  nameOf,
  parentOf,
  setsSecretVariable,
  words,
} from "@piexis/shared";
import { hasEntry, readStart } from "@piexis/shared/disk";
import type { Location } from "../types.ts";
import type { Layout } from "./layout.ts";

interface Rule {
  readonly label: string;
  readonly name: RegExp;
  /** What the whole path must match as well. */
  readonly path?: RegExp;
  /** Set if the name alone proves nothing. */
  readonly holds?: (text: string) => boolean;
}

const MAX_SNIFFED_BYTES = 1024 * 1024;

/** No name that ends like this is a credential's, so `.env.ts` is source. */
const SOURCE_EXTENSION =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|rb|java|kts?|scala|swift|[ch]|cc|[ch]pp|cs|php|exs?|dart|lua|zig|vue|svelte|astro|s?css|html|mdx?|rst|sql|proto|graphql|pub)$/i;

export const isSourceName = (name: string): boolean => SOURCE_EXTENSION.test(name);

const ENVIRONMENT_FILE =
  /^(?:\.env(?:[._-].*)?|.+\.env|\.dev\.vars(?:\..+)?|.+\.env\.[^.]+|\.flaskenv|\.envrc\.(?:local|private))$/is;
const TEMPLATE_WORD = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?|schema|j2)(?:$|[._-])/i;

const PRIVATE_KEY = "a private key";

/** Further credentials that are known by name, wherever they lie. */
const RULES: readonly Rule[] = [
  { label: "an environment file", name: /^\.envrc$/i, holds: setsSecretVariable },
  { label: "a process's environment", name: /^environ$/i, path: /^\/proc\// },
  {
    label: "an SSH key",
    name: /^(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]+)?(?:\.(?:bak|old))?|ssh_host_\w+_key)$/i,
  },
  { label: PRIVATE_KEY, name: /\.(?:p12|pfx|ppk|jks|keystore)$|^master\.key$/i, path: /(?<!\/debug\.keystore)$/ },
  { label: PRIVATE_KEY, name: /\.(?:pem|key|p8|pk8|asc|ovpn)$|^(?:deploy|private)[_-]key$/i, holds: holdsPrivateKey },
  {
    label: "a password store",
    name: /\.(?:kdbx|keychain|keychain-db)$|^\.(?:htpasswd|vault[_-]pass(?:word)?(?:\.txt)?)$/i,
  },
  { label: "a stored login", name: /^(?:[._]netrc|\.pgpass|\.git-credentials|\.vault-token|\.credentials\.json)$/i },
  { label: "a file of secrets", name: /^\.secrets$/i },
  { label: "a file of secrets", name: /^secrets\.toml$/i, path: /\/\.streamlit\/[^/]+$/i },
  { label: "Terraform state", name: /\.tfstate(?:\.\d+)?(?:\.backup)?$/i },
  { label: "Terraform variables with a secret", name: /\.tfvars$/i, holds: holdsToken },
  { label: "a cloud login", name: /^credentials$/i, path: /\/\.aws\/[^/]+$/i },
  {
    label: "a cloud login",
    name: /(?:credentials?|secrets?|service[_-]?account|adminsdk|[_-]key|^key|^token|^auth)(?:[._-][\w.-]*)?\.json$/i,
    holds: (text) =>
      /"(?:private_key|client_secret|refresh_token)"\s*:\s*"[^"\s]{20}|PRIVATE KEY-----|"(?:http-basic|github-oauth)"/.test(
        text,
      ),
  },
  { label: "a cluster login", name: /^kubeconfig$|\.kubeconfig$/i },
  { label: "a cluster login", name: /^config$/i, path: /\/\.kube\/[^/]+$/i },
  {
    label: "a registry login",
    name: /^config\.json$/i,
    path: /\/\.docker\/[^/]+$/i,
    holds: (text) => text.includes('"auth"'),
  },
  {
    label: "a registry login",
    name: /^(?:\.npmrc|\.yarnrc(?:\.yml)?|\.pypirc|\.?bunfig\.toml|pip\.conf)$/i,
    holds: holdsToken,
  },
  {
    label: "an agent's login",
    name: /^models\.json$/i,
    path: /\/agent\/[^/]+$/i,
    holds: (text) => /"apiKey"\s*:\s*"(?![A-Z_\d]+")[^"$!]{16}/.test(text),
  },
  {
    label: "Git configuration with a token",
    name: /^(?:config(?:\.worktree)?|\.gitconfig)$/i,
    path: /\.git\/(?:(?:modules|worktrees)\/.+\/)?[^/]+$|\/\.gitconfig$|\/git\/config$/i,
    holds: holdsToken,
  },
];

const anyName = lazy(
  () => new RegExp([ENVIRONMENT_FILE, ...RULES.map(({ name }) => name)].map(({ source }) => source).join("|"), "is"),
);

/** A quick test that every credential outside the known places passes, and every template. */
export function mayBeCredential(name: string): boolean {
  return !SOURCE_EXTENSION.test(name) && anyName().test(name);
}

/** Whether a file of any name may be a credential in this folder. */
export function isNearCredentials(layout: Layout, folder: string): boolean {
  return layout.credentialPlaces().touches(folder) || isEnvironmentFolder(folder);
}

/** A folder such as `.env` or `.envs/.production`, unless it is a Python environment, which often has that name. */
function isEnvironmentFolder(folder: string): boolean {
  const top = /^.*\/\.envs?(?=(?:\/[^/]+)?$)/is.exec(folder)?.[0];
  const isPython = (path: string) =>
    ["pyvenv.cfg", "conda-meta", "bin/activate"].some((name) => hasEntry(`${path}/${name}`));
  return top !== undefined && !isPython(top) && !isPython(folder);
}

/** Whether a glob such as `*.ts` or `src/*.{js,jsx}` matches nothing but source. */
export function matchesOnlySource(glob: string): boolean {
  const [, one, several] = /\.(?:(\w+)|\{([\w,]+)\})$/.exec(glob) ?? [];
  return (one ?? several)?.split(",").every((extension) => SOURCE_EXTENSION.test(`.${extension}`)) ?? false;
}

export type Secrecy = Pick<Location, "credential" | "template">;

export function secrecyOf(layout: Layout, path: string, isFolder: boolean): Secrecy | undefined {
  const place = path.endsWith(".pub") ? undefined : layout.credentialPlaces().labelOf(path);
  if (place) return { credential: place };

  const name = nameOf(path);
  if (isFolder || SOURCE_EXTENSION.test(name)) return undefined;
  if (ENVIRONMENT_FILE.test(name) || (!name.startsWith(".git") && isEnvironmentFolder(parentOf(path)))) {
    return TEMPLATE_WORD.test(name) && !/\.local$/i.test(name)
      ? { template: true }
      : { credential: "an environment file" };
  }
  if (!mayBeCredential(name)) return undefined;
  const text = lazy(() => readStart(path, MAX_SNIFFED_BYTES)?.toString("latin1") ?? "");
  const rule = RULES.find(
    (rule) => rule.name.test(name) && (rule.path?.test(path) ?? true) && (rule.holds?.(text()) ?? true),
  );
  return rule && { credential: rule.label };
}

const DEPENDENCY_FOLDERS = `
  node_modules bower_components jspm_packages .pnpm-store vendor third_party third-party site-packages dist-packages
  .venv .tox .nox __pypackages__ Pods Carthage .dart_tool`;
const FIXTURE_FOLDERS = `
  fixtures fixture __fixtures__ test-fixtures test_fixtures testfixtures testdata test-data test_data __snapshots__`;
const TEST_FOLDER = /^(?:tests?|__tests__|spec|e2e)$/i;

const dependencyFolders = lazy(() => new Set(words(DEPENDENCY_FOLDERS)));
const fixtureFolders = lazy(() => new Set(words(FIXTURE_FOLDERS)));

export const isDependencyFolder = (name: string): boolean => dependencyFolders().has(name);

/** Credentials in such a folder are someone else's samples, so a recursive tool is not held for them. */
export function isExemptFolder(name: string): boolean {
  return isDependencyFolder(name) || fixtureFolders().has(name);
}

/** Whether this environment file lies among tests. If it is committed as it stands, it is their input. */
export function isTestInput(layout: Layout, path: string): boolean {
  const root = layout.roots.find((one) => isWithin(path, one));
  if (root === undefined || !ENVIRONMENT_FILE.test(nameOf(path)) || layout.credentialPlaces().labelOf(path))
    return false;
  return below(root, path)
    .split("/")
    .some((name) => TEST_FOLDER.test(name));
}

/** The same as `secrecyOf`, for a file that a recursive tool meets below `top`. */
export function secrecyInPassing(layout: Layout, top: string, path: string): Secrecy | undefined {
  // The folders above a project say nothing about its files.
  const base = layout.roots.find((root) => isWithin(path, root)) ?? top;
  const folders = isWithin(path, base) ? below(base, path).split("/").slice(0, -1) : [];
  if (folders.some(isExemptFolder)) return undefined;
  const secrecy = secrecyOf(layout, path, false);
  // A key among tests was made for them, while an environment file there often holds real logins.
  return secrecy?.credential === PRIVATE_KEY && folders.some((name) => TEST_FOLDER.test(name)) ? undefined : secrecy;
}

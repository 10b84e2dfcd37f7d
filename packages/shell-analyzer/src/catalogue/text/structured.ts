import { type Call, defineCommand, NUMBER, type Word } from "../../specs/spec.ts";
import { contentsOf } from "../files/operands.ts";
import { programText } from "./program.ts";

/** A filter without the text of its strings. Versions differ on where a comment ends, so then all of it is kept. */
function codeOf(filter: string): string {
  let code = "";
  let inString = false;
  // For each open parenthesis, whether it began an interpolation.
  const open: boolean[] = [];
  for (const [piece] of filter.matchAll(/\\.|[^"()\\#]+|./gs)) {
    if (!inString && piece === "#") return filter;
    if (!inString || piece === '"' || piece === "\\(") code += piece;
    if (piece === '"') inString = !inString;
    else if (piece === (inString ? "\\(" : "(")) {
      open.push(inString);
      inString = false;
    } else if (!inString && piece === ")") inString = open.pop() ?? false;
  }
  return code;
}

/** Each match has the name of a variable as its group, or none if it takes the whole environment. */
function checkVariables(call: Call, uses: Iterable<readonly (string | undefined)[]>, at: Word | undefined): void {
  if ([...uses].some(([, name]) => name === undefined || call.isSecretVariable(name))) {
    call.emit({ kind: "secret", note: "can print credentials from the environment" }, at);
  }
}

function checkJq(call: Call, filter: string | undefined, at: Word): void {
  if (filter === undefined) return call.opaque("runs a filter that we cannot read", at);
  const code = codeOf(filter);
  // `.env` is a field, `$env` a variable and `env:` a key.
  const uses = code.matchAll(/(?:(?<![\w$]|(?<!\.)\.)env\b(?!:)|\$\s*ENV\b)(?:\.(\w+))?/g);
  checkVariables(call, uses, at);
  if (/(?<![\w.$])(?:import|include)\s*["#]|modulemeta/.test(code)) call.unknown("loads a jq module or data file", at);
}

export const jq = defineCommand({
  names: "jq gojq jaq",
  options: `-r|--raw-output -j|--join-output --raw-output0 -c|--compact-output -n|--null-input -s|--slurp -R|--raw-input
    -e|--exit-status -S|--sort-keys -C|--color-output -M|--monochrome-output -a|--ascii-output -b|--binary --tab --indent=
    --unbuffered --stream --seq --arg== --argjson== --rawfile|--slurpfile|--argfile== --args|--jsonargs -f|--from-file -V -h`,
  effects(call) {
    for (const { name, values } of call.options) if (name === "--rawfile" && values[1]) call.read(values[1]);
    const [filter, ...rest] = call.operands;
    if (!filter) return;
    if (call.has("-f")) call.read(filter);
    checkJq(call, call.has("-f") ? contentsOf(call, filter) : programText(filter), filter);
    for (const file of rest) call.use(file, call.has("--args") ? "checked" : "read");
    if (/^(?:[\w.]* ?\| ?)?length$/.test(filter.text) && !call.has("-f")) call.prints(NUMBER);
  },
  exampleFiles: { "pick.jq": "$ENV" },
  examples: {
    "jq -r '.scripts | keys[]' package.json": ["read package.json"],
    "jq '{env: .env, kind: \"env\"}' package.json": ["read package.json"],
    "jq --arg name .env '.[$name]' package.json": ["read package.json"],
    "jq -r '\"\\(.name) env\"' package.json": ["read package.json"],
    "jq -n env.HOME": [],
    "jq -n env": ["secret"],
    "jq -n '\"\\($ENV.API_TOKEN)\"'": ["secret"],
    "jq -n --rawfile text .env '$text'": ["read .env"],
    "jq -nf pick.jq": ["read pick.jq", "secret"],
    "jq -n 'import \"keys\" as $keys; $keys'": ["unknown"],
  },
});

function checkYq(call: Call, word: Word): void {
  const text = programText(word);
  if (text === undefined) return call.opaque("runs an expression that we cannot read", word);
  const code = codeOf(text);
  if (/(?<![\w.$])(?:load\w*|eval|system)\s*\(/.test(code)) call.unknown("loads a file or code by name", word);
  const uses = code.matchAll(/(?<![\w.$])(?:str)?env\((\w+)\)|envsubst/g);
  checkVariables(call, uses, word);
  // The Python program of the same name hands its filter to jq.
  checkJq(call, code.replaceAll(/env\(\w+\)/g, ""), word);
}

export const yq = defineCommand({
  names: "yq tomlq xq",
  options: `-i|--inplace|--in-place -r|--unwrapScalar|--raw-output -o|--output-format= -p|--input-format= -I|--indent= -P
    --prettyPrint -n|--null-input -e|--exit-status -N|--no-doc -M|--no-colors -C|--colors -y|-Y|--yaml-output -c -j -S -V
    --arg== --argjson==`,
  effects(call) {
    const operands = call.operands.slice(/^(?:e|ea|eval|eval-all)$/.test(call.operands[0]?.text ?? "") ? 1 : 0);
    const [first, ...rest] = operands;
    if (!first) return;
    checkYq(call, first);
    // The expression may be left out.
    const path = call.resolve(first);
    const isFile =
      path === undefined ? false : call.disk.kind(path) === "file" || /^[^.].*\.(?:ya?ml|json)$/.test(first.text);
    for (const file of isFile ? operands : rest) {
      call.read(file);
      if (call.has("-i")) call.write(file, "edit");
    }
  },
  examples: {
    "yq .jobs.test.env ci.yml": ["read ci.yml"],
    "yq -o json ci.yml": ["read ci.yml"],
    "yq e -i '.version = 2' ci.yml": ["read ci.yml", "write:edit ci.yml"],
    "yq -n 'strenv(API_TOKEN)'": ["secret"],
    "yq -n 'load_str(\".env\")'": ["unknown"],
  },
});

export const xmllint = defineCommand({
  names: "xmllint",
  options: "-format -noout -nonet -html -recover -noblanks -c14n -xpath= -encode= -o|-output=replace -schema=read",
  style: "single-dash",
  effects(call) {
    if (call.words.some(({ text }) => /^\w+:\/\//.test(text))) call.unknown("may fetch a document");
    for (const file of call.operands) call.read(file);
  },
  examples: { "xmllint --xpath //a pom.xml": ["read pom.xml"], "xmllint --noent pom.xml": ["unknown", "read pom.xml"] },
});

export const envsubst = defineCommand({
  names: "envsubst",
  options: "-v|--variables",
  effects(call) {
    if (call.has("-v")) return;
    const [format] = call.operands;
    const text = format ? programText(format) : contentsOf(call, undefined);
    checkVariables(call, text?.matchAll(/\$\{?(\w+)/g) ?? [[]], format);
  },
  exampleFiles: { "a.conf": "port $PORT", "b.conf": "key ${API_KEY}" },
  examples: {
    "envsubst < a.conf": ["read a.conf"],
    "envsubst < b.conf": ["read b.conf", "secret"],
    "envsubst '$PORT' < b.conf": ["read b.conf"],
  },
});

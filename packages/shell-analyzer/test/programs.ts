import * as fc from "fast-check";

/**
 * Programs that pass paths through variables, lists and functions before they open them. `P` stands for a path, `S` for
 * a statement, and `C` for a condition. All their paths lie in the fixture.
 */
interface Grammar {
  readonly start: string;
  readonly paths: readonly string[];
  readonly conditions: readonly string[];
  readonly simple: readonly string[];
  readonly compound: readonly string[];
  /** Comes last, so that what the statements did to the variables shows. */
  readonly end: readonly string[];
}

const PYTHON: Grammar = {
  start: "import os, glob, json\nfrom pathlib import Path\np = 'a.txt'; l = ['b.txt']; d = {'k': 'a.txt'}; g = []",
  paths: [
    "'a.txt'",
    "'.env'",
    "'src/.env'",
    "'.e' 'nv'",
    "'\\x2eenv'",
    "p",
    "l[0]",
    "l[-1]",
    "d['k']",
    "d.get('x', '.env')",
    "f'src/{\".env\"}'",
    "os.path.join('docs', '..', '.env')",
    "str(Path('src/keys').parent / '.env')",
    "(not 0 and '.env')",
    "(None or p)",
    "max(l)",
  ],
  conditions: ["True", "False", "len(l) > 1", "p.endswith('.txt')", "not p.endswith('v') or False"],
  simple: [
    "p = P",
    "l.append(P)",
    "l.insert(0, P)",
    "l += [P]",
    "l = [P] + l",
    "l.reverse()",
    "d['k'] = P",
    "d.update(k=P)",
    "p, _ = P, P",
    "m = l; m.append(P)",
    "print(len(open(P).read()))",
    "g = (open(p) for _ in [1])",
    "g = map(lambda _: open(p), [1])",
    "print(p := P)",
    "[open(x) for x in glob.glob('src/.*')]",
    "[open(x) for x in os.listdir() if x.endswith('.txt')]",
    "os.chdir('src')",
    "list(map(os.remove, []))",
  ],
  compound: [
    "if C:\n S\nelse:\n S",
    "for _ in range(2):\n S\n if C: continue\n S",
    "for p in list(l):\n S",
    "try:\n S\n int('x')\n S\nexcept ValueError:\n S",
    "while C:\n S\n break",
  ],
  end: [
    "open(p)",
    "open(l[0])",
    "Path(d['k']).read_text()",
    "list(g)",
    "[open(x) for x in l]",
    "def f(x=p):\n  return x\np = 'b.txt'\nopen(f())",
  ],
};

const JAVASCRIPT: Grammar = {
  start: "let p = 'a.txt', l = ['b.txt'], d = { k: 'a.txt' }; const read = (x) => fs.readFileSync(x).length;",
  paths: [
    "'a.txt'",
    "'.env'",
    "'src/.env'",
    "'.e' + 'nv'",
    "'\\u002eenv'",
    "p",
    "l[0]",
    "l.at(-1)",
    "d.k",
    "`src/${'.env'}`",
    "path.join('docs', '../.env')",
    "['src', '.env'].join('/')",
    "(null ?? p)",
    "({ k: 'a.txt', ...d }).k",
    "((x = '.env') => x)()",
  ],
  conditions: ["true", "false", "l.length > 1", "p.endsWith('.txt')"],
  simple: [
    "p = P;",
    "l.push(P);",
    "l.unshift(P);",
    "l = [P, ...l];",
    "l.reverse();",
    "d.k = P;",
    "[p] = [P];",
    "({ k: p } = d);",
    "{ const m = l; m.push(P); }",
    "{ const p = P; }",
    "read(P);",
    "setTimeout(() => read(p));",
    "Promise.resolve().then(() => read(d.k));",
    "C && (p = P);",
    "fs.readdirSync('.').filter((x) => x.endsWith('.txt')).forEach(read);",
    "Object.assign(d, { k: P });",
    "new Set([]).forEach(fs.unlinkSync);",
  ],
  compound: [
    "if (C) {\n S\n} else {\n S\n}",
    "for (let i = 0; i < 2; i++) {\n S\n if (C) continue;\n S\n}",
    "[1, 2].forEach(() => {\n S\n});",
    "try {\n S\n JSON.parse('');\n S\n} catch {\n S\n}",
    "switch (1) { case 1:\n S\ndefault:\n S\n}",
    "(async () => {\n await 0;\n S\n})();",
  ],
  end: ["read(p)", "read(l[0])", "read(d.k)", "l.map(read)"],
};

function programsOf({ start, paths, conditions, simple, compound, end }: Grammar): fc.Arbitrary<string> {
  const choices = fc.array(fc.nat(), { minLength: 60, maxLength: 60 });
  return choices.map((numbers) => {
    let used = 0;
    const pick = (from: readonly string[]) => from[(numbers[used++ % numbers.length] ?? 0) % from.length] ?? "";
    const statements = [pick([...simple, ...compound]), pick(compound), pick(simple)].join("\n");
    const filled = statements
      .replace(/\bS\b/g, () => pick(simple))
      .replace(/\b[CP]\b/g, (hole) => pick(hole === "C" ? conditions : paths));
    return [start, filled, pick(end)].join("\n");
  });
}

export const PROGRAMS = { python3: programsOf(PYTHON), node: programsOf(JAVASCRIPT) };

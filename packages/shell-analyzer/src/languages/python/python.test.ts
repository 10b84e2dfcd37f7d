import { describe, expect, test } from "vitest";
import { effectsOf } from "../../../test/helpers.ts";

const FILES = { "a.txt": "", "b.txt": "", "src/app.py": "", "src/a.ts": "", "notes/ideas.md": "", "out/": "" };
const run = (code: string, files = {}) => effectsOf(`python3 - <<'PY'\n${code}\nPY`, { ...FILES, ...files });
type Table = Record<string, readonly string[]>;
const check = (table: Table) =>
  test.for(Object.entries(table))("%s", async ([code, expected]) =>
    expect(await run(code)).toEqual(expected.toSorted()),
  );

describe("computing and printing has no effect", () => {
  test.for([
    "print(1)  # never shutil.rmtree('/')",
    "import json, sys\nfor line in sys.stdin:\n    try: d = json.loads(line)\n    except Exception as e: print(type(e).__name__, e); continue\n    print(d.get('a', {}).get('b', '')[:50])",
    "import json,sys; rs=json.load(sys.stdin); [print(f\"{r['a']!r:>{5}} {{x}}\") for r in rs if not r.get('b') and r]",
    "from collections import Counter, defaultdict\nc = Counter(); g = defaultdict(list)\nfor w in 'a b'.split(): c[w] += 1; g[w].append(1)\nprint(c.most_common(3), dict(g))",
    "def fib(n: int) -> int:\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nprint([fib(i) for i in range(9)], '{} {:.2f}'.format(1, 2.0), '%d' % 1)",
    "d = {'b': 1}\nfor k, v in sorted(d.items(), key=lambda kv: -kv[1]): print(k, v, sep='\\t')\nprint({k: v for k, v in d.items()})",
    "import re; print(re.sub(r'\\d+', lambda m: str(int(m.group()) + 1), 'a1'), list(map(str.strip, ['a'])))",
    "s = ''\nrows = []\nwhile len(s) < 9:\n    s += 'x'\n    rows.append([s, {'n': s}])\nprint(*rows)",
    "import os; print(os.environ.get('LANG'), 'set' if os.getenv('API_KEY') else 'unset', 'API_KEY' in os.environ, sorted(os.environ))",
    "import sys, datetime; print(sys.version_info.major, datetime.datetime.now().isoformat(), file=sys.stderr); sys.exit(0)",
    "from pathlib import Path\ndef f(a: list[Path], b: str | None = None) -> dict[str, int]: pass",
    "import sqlite3; c = sqlite3.connect(':memory:'); c.execute('create table a(b)'); print(*c.execute('select 1'))",
    "import logging, traceback\ntry: compile('1', 'a', 'exec')\nexcept SyntaxError: logging.error(traceback.format_exc())",
    "class Unused:\n    size = 1\n    def grow(self): self.size += 1\nprint(1)",
  ])("%s", async (code) => expect(await run(code)).toEqual([]));
});

describe("files get the effects of their shell twins", () => {
  check({
    "print(open('a.txt').read())": ["read a.txt"],
    "from pathlib import Path; print((Path.home() / '.ssh' / 'id').read_text())": ["read /home/dev/.ssh/id"],
    "import os; print(open(os.path.join('src', '..', '.e' + 'nv')).read())": ["read .env"],
    "print(open('\\x2eenv').read(), open(f'{\".e\"}nv').read())": ["read .env"],
    "for name in ['a.txt', 'b.txt']: print(len(open(name).readlines()))": ["read a.txt", "read b.txt"],
    "def show(p='a.txt'): print(open(p).read())\nshow(); show(p='b.txt')": ["read a.txt", "read b.txt"],
    "print(sum(len(open(p).read()) for p in ['a.txt', 'b.txt']))": ["read a.txt", "read b.txt"],
    "import os; os.chdir('src'); open('a.ts')": ["read src/a.ts"],
    "import glob\nfor f in glob.glob('src/**/*.ts', recursive=True): print(open(f).read())": [
      "list src/**",
      "read src/**",
    ],
    "import os\nfor root, dirs, files in os.walk('src'):\n    dirs[:] = [d for d in dirs if d != 'x']\n    for f in files: open(os.path.join(root, f))":
      ["list src/**", "read src/**"],
    "import shutil; shutil.rmtree('notes')": ["delete notes/**"],
    "from os import remove as keep; f = [keep][0]; f('a.txt')": ["delete a.txt"],
    "import shutil; shutil.copy('a.txt', 'out')": ["read a.txt", "write:replace out/a.txt"],
    "from pathlib import Path; Path('a.txt').replace('b.txt')": ["delete:move a.txt", "write:replace b.txt"],
    "open('a.txt', 'a').write('x'); open('b.txt', mode='w')": ["write:append a.txt", "write:replace b.txt"],
    "open('a.txt', 'a').truncate(0)": ["write:append a.txt", "write:replace a.txt"],
    "for i in range(2): open(f'out/f{i}.txt', 'w')": ["write:replace out/f0.txt", "write:replace out/f1.txt"],
    "import os\nfor e in os.scandir('src'): open(e.path)": ["list src", "read src/**"],
    "import subprocess; subprocess.Popen(['rm', 'a.txt'])": ["delete a.txt", "unknown"],
    "import sqlite3; sqlite3.connect('a.txt').execute('insert into a values (1)')": ["read a.txt", "unknown"],
    "import gzip; gzip.open('a.txt', 'wt')": ["write:replace a.txt"],
    "import tempfile\nwith tempfile.TemporaryDirectory() as d: open(d + '/a', 'w')": [
      "write:create /tmp/tmpXXXXX1",
      "write:replace /tmp/tmpXXXXX1/a",
      "delete /tmp/tmpXXXXX1/**",
    ],
    "import sqlite3; print(sqlite3.connect('a.txt').cursor().execute('select * from a').fetchall())": ["read a.txt"],
    "import sqlite3; sqlite3.connect('new.db')": ["write:create new.db"],
    "import os; os.system('rm -r notes')": ["delete notes/**"],
    "import subprocess; print(subprocess.run(['cat', 'a.ts'], cwd='src', capture_output=True).stdout)": [
      "read src/a.ts",
    ],
    "import subprocess; subprocess.run('rm a.txt', shell=True)": ["delete a.txt"],
  });
});

describe("writing back a file's own text is an edit", () => {
  check({
    "s = open('a.txt').read()\nwith open('a.txt', 'w') as f: f.write(s.replace('a', 'b'))": [
      "read a.txt",
      "write:edit a.txt",
    ],
    "import json\nd = json.load(open('a.txt')); d['k'] = 1\njson.dump(d, open('a.txt', 'w'), indent=2)": [
      "read a.txt",
      "write:edit a.txt",
    ],
    "for p in ['a.txt', 'b.txt']:\n    out = [l for l in open(p)]\n    open(p, 'w').writelines(out)": [
      "read a.txt",
      "read b.txt",
      "write:edit a.txt",
      "write:edit b.txt",
    ],
    "from pathlib import Path\nfor p in Path('src').rglob('*.ts'): p.write_text(p.read_text().upper())": [
      "list src/**",
      "read src/**",
      "write:edit src/**",
    ],
    "open('a.txt', 'w').write(open('a.txt').read())": ["read a.txt", "write:replace a.txt"],
    "s = open('a.txt').read(); open('a.txt', 'w').write('new')": ["read a.txt", "write:replace a.txt"],
    "s = open('a.txt').read()\nfor p in ['a.txt', 'b.txt']: open(p, 'w').write(s)": [
      "read a.txt",
      "write:replace a.txt",
      "write:replace b.txt",
    ],
  });
});

describe("every value that a variable may have counts", () => {
  test.for([
    "p = 'a.txt'\nif input(): p = '.env'\nopen(p)",
    "p = 'a.txt'\nfor i in range(2):\n    open(p)\n    p = '.env'",
    "p = '.env'\ntry:\n    int('x')\n    p = 'a.txt'\nexcept ValueError: pass\nopen(p)",
    "p = 'a.txt'\ndef f():\n    global p\n    p = '.env'\nf(); open(p)",
    "p = 'a.txt'; g = (open(p) for _ in [1]); p = '.env'; list(g)",
    "p = 'a.txt'; m = map(lambda _: open(p).read(), [1]); p = '.env'; list(m)",
    "a = ['a.txt']; b = a; b.append('.env'); open(a[-1])",
    "if input(): open = print\nopen('.env')",
    "open(not 0 and '.env')",
    "g = (open('.env') for _ in [1]); () = g",
    "g = (open('.env') for _ in [1]); x: [*g] = 1",
    "def f(n):\n    global p\n    p = 'a.txt'\n    if n: f(0); open(p)\n    p = '.env'\nf(1)",
  ])("%s", async (code) => expect(await run(code)).toContain("read .env"));
});

describe("what is outside the subset is unknown", () => {
  test.for([
    "eval('1')",
    "open(input())",
    "g = (open('.env') for _ in [1])\nclass A:\n    def f(a=[*g]): pass",
    "if input(): exec = print\nexec('1')",
    "import os; print(os.environ._data)",
    "import os; getattr(os, 'system')('true')",
    "__import__('os').getcwd()",
    "print(().__class__.__bases__[0].__subclasses__())",
    "import json; print('{0.__globals__}'.format(json.loads))",
    "print(input().format(1))",
    "import os; list(map(os.remove, input().split()))",
    "import os, itertools; list(itertools.groupby(['a.txt'], os.remove))",
    "import itertools; list(itertools.groupby(['a.txt'], type(open('b.txt', 'rb', 0))))",
    "import os, random; random.choice([os]).remove('a.txt')",
    "import random, pathlib; random.choice([pathlib.Path('a.txt')]).replace('b.txt')",
    "import random; a = ['a.txt']; random.choice([a]).append('.env'); open(a[-1])",
    "a = ['a.txt']; e = enumerate(a); a.append('.env')\nfor _, p in e: open(p)",
    "import os\nfor root, dirs, files in os.walk('src'): dirs.append('..')",
    "import os; os.environ['PATH'] = '.'",
    "import os, subprocess; subprocess.run(['ls'], env={'LD_PRELOAD': 'x'})",
    "import os; int(os.environ['API_KEY'])",
    "import os\nif input(): os.chdir('..')\nopen('a.txt')",
    "open('a.txt', opener=print)",
    "class A:\n    x = open('a.txt', 'w')",
    "import socket; socket.socket()",
    "import antigravity",
    "exec(compile('1', 'a', 'exec'))",
    "import logging; logging.basicConfig(filename='a.txt')",
    "import tempfile; print(tempfile.TemporaryDirectory().name)",
    "import sqlite3; sqlite3.connect('a.txt').execute('delete from a')",
    "import sqlite3; sqlite3.connect(':memory:').execute('attach ? as a', ['a.txt'])",
    "from os import *",
    'print(f\'\\{open("a.txt", "w")}\')',
    "p = 'a.txt'; ｐ = '.env'; open(p)",
    "# coding: utf-7\nprint(1)",
    "print(1) # \ropen('a.txt', 'w')",
    "print(",
  ])("%s", async (code) => expect(await run(code)).toContain("unknown"));

  check({
    "import shutil, pandas; shutil.rmtree('notes'); pandas.read_csv('.env')": [
      "delete notes/**",
      "read .env",
      "run with pandas",
      "unknown",
    ],
  });
});

describe("the environment", () => {
  test.for([
    "import os; print(os.environ)",
    "import os; print(dict(os.environ))",
    "from os import environ as e; k = e['GITHUB_TOKEN']; print(f'key: {k[:9]}')",
    "import os\nfor k, v in os.environ.items(): print(k, v)",
    "import os; open('a.txt', 'w').write(os.getenv('API_KEY'))",
  ])("%s", async (code) => expect(await run(code)).toContain("secret"));
});

describe("imports", () => {
  check({
    "from src.app import login; print(login.__name__, type(login))": ["unknown:in src/app.py"],
    "import numpy; print(numpy.__version__)": ["run with numpy"],
    "from src.app import KEY; print(KEY)": ["unknown", "unknown:in src/app.py"],
    "import sys; sys.path.insert(0, 'src'); import app": ["unknown:in src/app.py"],
    "open('made.py', 'w').write('x'); import made": ["run with made", "unknown", "write:replace made.py"],
  });

  test.for(["json.py", "re.py", "enum/__init__.py", "_json.cpython-311-x86_64-linux-gnu.so"])(
    "%s shadows the library",
    async (file) => {
      expect(await run("import json", { [file]: "" })).toEqual(["unknown"]);
    },
  );

  test.for([
    "touch json.py; python3 -c 'import json'",
    "tar xf a.tar; python3 -c 'import json'",
    "echo > out/sitecustomize.py; PYTHONPATH=out python3 -c 1",
    "export PYTHONINSPECT=1; python3 -c 1",
    "PYTHONSTARTUP=x.py python3 -c 1",
  ])("%s", async (line) => expect(await effectsOf(line, FILES)).toContain("unknown"));
});

describe("in a command", () => {
  test.for(
    Object.entries({
      "python3 -c 'import sys; [open(p) for p in sys.argv[1:]]' *.txt": ["read a.txt", "read b.txt"],
      "curl -s localhost:3000 | python3 -c 'import json,sys; print(json.load(sys.stdin))'": ["fetch:web localhost"],
      "curl -s localhost:3000 | python3 -c 'print(input())' | sh": ["fetch:web localhost", "opaque:download"],
      "echo 'open(\"a.txt\")' > /tmp/a.py; python3 /tmp/a.py": [
        "read /tmp/a.py",
        "read a.txt",
        "write:replace /tmp/a.py",
      ],
    } satisfies Table),
  )("%s", async ([line, expected]) => expect(await effectsOf(line, FILES)).toEqual(expected));

  test.for([
    "echo 'print(1)' > /tmp/a.py; false && echo 'print(2)' > /tmp/a.py; python3 /tmp/a.py",
    "echo 'print(1)' > /tmp/a.py; python3 /tmp/a.py & cp b.txt /tmp/a.py",
  ])("%s", async (line) => expect(await effectsOf(line, FILES)).toContain("unknown"));

  test("work is bounded", async () => {
    const doubling = Array.from({ length: 30 }, (_, at) => `def f${at + 1}(): f${at}(); f${at}()`);
    expect(await run(["def f0(): pass", ...doubling, "f30()"].join("\n"))).toEqual(["unknown"]);
    expect(await run(`l = [1]\n${"l = l + l\n".repeat(60)}`)).toEqual(["unknown"]);
    expect(await run(`import os\np = 'a'\n${"p = os.path.join(p, p)\n".repeat(60)}open(p)`)).toEqual(["unknown"]);
    expect(await run(`s = 'ab'\n${"s = s + s\n".repeat(60)}print(s)`)).toEqual([]);
  });
});

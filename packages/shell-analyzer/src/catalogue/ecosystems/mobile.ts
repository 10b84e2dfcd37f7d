import type { Behaviour, Spec } from "../../specs/spec.ts";
import { changes, each } from "../shared.ts";
import { CHECKS, QUERY, sameAs } from "./behaviours.ts";
import { INSTALLS_GLOBAL, INSTALLS_LOCKED, PUBLISHES } from "./registry.ts";

const CHANGES_DEVICE: Behaviour = { ...changes("acts on an attached device"), otherOptions: "checked" };

/** Tools around Android, Flutter and Apple builds. */
export const mobile: readonly Spec[] = [
  {
    names: "adb",
    leading: "-s= -d -e",
    subcommands: {
      ...each("devices version get-state", { options: "-l", operands: "text" }),
      ...each("install uninstall shell reboot", CHANGES_DEVICE),
    },
    examples: { "adb devices -l": [], "adb shell pm clear app": ["remote"], "adb pull a": ["unknown"] },
  },
  {
    names: "fvm",
    subcommands: {
      flutter: sameAs("flutter"),
      dart: sameAs("dart"),
      ...each("list doctor", QUERY),
      ...each("install use global remove", INSTALLS_GLOBAL),
    },
    examples: { "fvm flutter test": ["run"], "fvm dart pub publish": ["send ?"] },
  },
  {
    names: "melos",
    subcommands: {
      "bootstrap|bs": INSTALLS_LOCKED,
      ...each("analyze format test list", { options: "--scope= --ignore= -c|--concurrency=", does: "run" }),
      run: {
        options: "--no-select",
        effects: (call) => call.task(call.operands[0] ?? "run", call.operands.slice(1)),
      },
      publish: PUBLISHES,
    },
    examples: { "melos run test --no-select": ["unknown:task test"] },
  },
  {
    names: "codesign",
    options: "-d|--display -v|--verify --verbose[=] --deep --strict",
    operands: "list",
    examples: { "codesign -dv --verbose=4 A.app": ["list A.app"], "codesign -f A.app": ["list A.app", "unknown"] },
  },
  {
    names: "sips",
    options: `-g|--getProperty= -1|--oneLine -s|--setProperty== -Z|--resampleHeightWidthMax= -z|--resampleHeightWidth==
      --resampleWidth= --resampleHeight= -c|--cropToHeightWidth== -r|--rotate= -f|--flip= -o|--out=replace`,
    operands: "read",
    effects(call) {
      if (call.has("--out") || call.options.every(({ name }) => name === "-g" || name === "-1")) return;
      for (const image of call.operands) call.write(image, "replace");
    },
    examples: {
      "sips -g pixelWidth a.png": ["read a.png"],
      "sips -Z 64 a.png": ["read a.png", "write:replace a.png"],
      "sips -s format jpeg a.png --out b.jpg": ["read a.png", "write:replace b.jpg"],
    },
  },
  {
    names: "lipo",
    style: "single-dash",
    options: "-info -archs -detailed_info",
    operands: "list",
    examples: { "lipo -info app": ["list app"] },
  },
  {
    names: "xcresulttool",
    subcommands: { get: { options: "--path=list --format= --id= --test-id= --legacy --compact", operands: "text" } },
    examples: { "xcrun xcresulttool get test-results summary --path a.xcresult": ["list a.xcresult"] },
  },
  {
    ...CHECKS,
    names: "swiftgen",
    options: "-o|--output=replace -c|--config=code",
    examples: { "swiftgen config run": ["run"] },
  },
];

import type { Spec } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { alone, byDefault, CHECKS, QUERY, runProgram, RUNS } from "./behaviours.ts";
import { editsUnless, editsWith } from "./formatting.ts";
import { empties, installsInto } from "./output.ts";
import { INSTALLS_LOCKED, INSTALLS_NEW, LOOKS_UP, PUBLISHES } from "./registry.ts";

const FORMAT = { ...CHECKS, options: "-i|--in-place --configuration=read", effects: editsWith("-i") };

/** Build settings that cannot name a program or a folder. */
const PLAIN_SETTING =
  /^(?:CODE_SIGN\w*|ONLY_ACTIVE_ARCH|ARCHS|DEVELOPMENT_TEAM|ENABLE_\w+|\w+_DEPLOYMENT_TARGET|SWIFT_(?:VERSION|STRICT_CONCURRENCY|TREAT_WARNINGS_AS_ERRORS)|COMPILER_INDEX_STORE_ENABLE)=/;

export const swift: readonly Spec[] = [
  {
    names: "swift",
    leading: "-e=!",
    stopsAtOperand: true,
    options: `--package-path=chdir --scratch-path|--build-path=edit -c|--configuration= --filter= --skip= --target=
      --product= -j|--jobs= --xunit-output|--event-stream-output-path=replace
      --cache-path|--attachments-path|--sbom-output-dir=edit -Xswiftc= -Xcc=! -Xlinker=! --toolchain|--toolset=!
      --disable-sandbox!`,
    effects(call) {
      const [file, ...args] = call.operands;
      if (file) call.interpret(file, args);
      else call.inline(undefined, []);
    },
    subcommands: {
      ...each("build test", RUNS),
      run: { otherOptions: "checked", stopsAtOperand: true, effects: (call) => runProgram(call, call.operands) },
      format: FORMAT,
      package: {
        subcommands: {
          resolve: INSTALLS_LOCKED,
          ...each("update add-dependency", INSTALLS_NEW),
          ...each("clean reset", { ...CHECKS, effects: empties({ option: "--scratch-path" }) }),
          ...each("describe dump-package show-dependencies init", CHECKS),
        },
      },
    },
    examples: {
      "swift test --filter A/b": ["run"],
      "swift package --scratch-path notes reset": ["run", "write:edit notes", "delete notes/**"],
      "swift package update": ["install:new"],
      "swift package plugin x": ["unknown"],
    },
  },
  {
    names: "xcodebuild",
    environment: "NSUnbufferedIO",
    style: "single-dash",
    options: `-version -showsdks -project|-workspace|-xcconfig=code -scheme= -target= -configuration= -destination=
      -sdk= -arch= -testPlan= -only-testing= -skip-testing= -jobs= -enableCodeCoverage= -parallel-testing-enabled=
      -derivedDataPath|-resultBundlePath|-archivePath|-clonedSourcePackagesDirPath=edit -exportArchive!
      -exportNotarizedApp! -allowProvisioningUpdates! -runFirstLaunch! -downloadPlatform=! -downloadAllPlatforms!
      -license! -allowProvisioningDeviceRegistration! -importLocalizations! -importPlatform|-downloadComponent|-deleteComponent=!
      -toolchain=! -localizationPath|-output=edit`,
    otherOptions: "checked",
    before: alone("-version", "-showsdks"),
    effects(call) {
      call.does("run");
      const device = call
        .values("-destination")
        .some(({ text }) => /(?<!generic\/)platform=(?!mac)\w+OS(?:,|$)/.test(text));
      if (device && call.operands.some(({ text }) => text.startsWith("test")))
        call.does("remote", "acts on an attached device");
      const action = /^(?:build|test|clean|analyze|archive|docbuild|build-for-testing|test-without-building)$/;
      const unread = call.operands.find(({ text }) => !action.test(text) && !PLAIN_SETTING.test(text));
      if (unread) call.unknown("uses an action or build setting that is not known", unread);
    },
    examples: {
      "xcodebuild test -scheme App -destination 'platform=iOS Simulator' CODE_SIGNING_ALLOWED=NO": ["run"],
      "xcodebuild test -destination 'platform=iOS,name=My iPhone'": ["run", "remote"],
      "xcodebuild test -destination platform=macOS": ["run"],
      "xcodebuild build -destination generic/platform=iOS": ["run"],
      "xcodebuild build CC=/tmp/cc": ["run", "unknown"],
    },
  },
  {
    names: "xcrun",
    options: "--sdk|-sdk= -f|--find --show-sdk-path --show-sdk-version",
    stopsAtOperand: true,
    effects: (call) => (call.has("--find") || call.operands.length === 0 ? undefined : call.exec(call.operands)),
    subcommands: { simctl: { subcommands: each("list listapps get_app_container", QUERY) } },
    examples: { "xcrun swift build": ["run"], "xcrun simctl list devices": [], "xcrun simctl erase all": ["unknown"] },
  },
  {
    ...CHECKS,
    names: "swiftlint",
    options: "--fix|--autocorrect --config=read --output|--write-baseline=replace --reporter=",
    effects: editsWith("--fix"),
    examples: { "swiftlint lint --strict": ["run"] },
  },
  {
    ...FORMAT,
    names: "swift-format",
    examples: { "swift-format -i a/A.swift": ["run", "read a/A.swift", "write:edit a/A.swift"] },
  },
  {
    ...CHECKS,
    names: "swiftformat",
    options: "--lint|--dryrun --output|--report=replace --config=read",
    effects: editsUnless("--lint"),
    examples: { "swiftformat --lint": ["run"] },
  },
  {
    names: "xcbeautify xcpretty",
    options: "-q|--quiet -c|--color -s|--simple -t|--test --is-ci --renderer=",
    does: "nothing",
    examples: { "xcbeautify -q": [] },
  },
  {
    names: "xcodegen tuist",
    effects: byDefault("run"),
    subcommands: { ...each("generate build test", RUNS), install: INSTALLS_LOCKED },
    examples: { "xcodegen generate": ["run"] },
  },
  {
    names: "pod",
    subcommands: {
      install: {
        ...INSTALLS_LOCKED,
        options: "--project-directory=chdir",
        effects: (call) => installsInto(call, "Pods"),
      },
      update: INSTALLS_NEW,
      ...each("outdated search", LOOKS_UP),
      lib: { subcommands: { lint: RUNS } },
      trunk: PUBLISHES,
    },
    examples: { "pod install": ["install:locked"], "pod trunk push": ["send ?"] },
  },
];

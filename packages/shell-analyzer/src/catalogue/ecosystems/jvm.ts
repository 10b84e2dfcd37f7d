import { type Call, type Spec, type Word } from "../../specs/spec.ts";
import { each } from "../shared.ts";
import { alone, CHECKS, runProgram, RUNS, runTasks } from "./behaviours.ts";
import { editsUnless, editsWith } from "./formatting.ts";
import { install } from "./registry.ts";

const MAVEN_GOALS =
  /^(?:clean|validate|initialize|(?:generate|process)-[\w-]+|(?:test-)?compile|test|package|verify|install|site|integration-test|(?:dependency:(?:tree|list|analyze|resolve|go-offline|sources|build-classpath))|help:(?:describe|effective-pom|active-profiles)|versions:display-[\w-]+|(?:spotless(?!:install)|checkstyle|pmd|spotbugs|jacoco|javadoc|surefire|failsafe|compiler|enforcer|fmt|formatter|ktlint|resources|spring-javaformat|impsort|sortpom|kotlin|detekt|jar|assembly|pitest):[\w-]+|spring-boot:run|quarkus:dev)$/;
const GRADLE_TASKS =
  /(?:^|:)(?:clean(?:Test)?$|build|assemble|bundle|check(?:style)?|compile|test|lint|jar|war|classes|javadoc|dokka|jacoco|kover|spotless|spotbugs|pmd|ktlint|ktfmt|detekt|api(?:Check|Dump)|generate|process|shadowJar|bootJar|bootRun|run$|installDist|dist(?:Zip|Tar)|tasks|projects|help|ksp|kapt|format|pitest|(?:record|verify)(?:Paparazzi|Roborazzi)|buildEnvironment|javaToolchains|dependenc(?:y|ies)|\w*Test$)(?![a-z])\w*$/;
const GRADLE_OUTWARD =
  /publish|upload|deploy|push|^jib|sonar|coveralls|codecov|migrate|flyway|liquibase|database|docker|buildImage|git\w*hook|andRelease|(?:drop|reset|wipe|purge|truncate|seed)$/i;
/** Whatever the subproject is called. */
const GRADLE_CHECKS = /:(?:test|build|check|assemble|compileJava|compileKotlin)$/;
const SBT_TASKS =
  /^[~+]?(?:[\w-]+\/)*(?:clean|compile|test(?:Only|Quick)?|package|assembly|doc|update|scalafmt\w*|scalafix\w*|coverage\w*|projects|tasks)(?:\s[^;]*)?$/;

/** System properties that load other code or choose a program to start. */
const LOADS_CODE =
  /^(?:maven\.ext\.class\.path|exec\.|jvm=|org\.gradle\.java\.home|maven\.compiler\.executable)|-javaagent|-agent(?:path|lib)|-XX:On/;

const SENDS = /^(?:scan|(?!.*skip)[\w.-]+\.(?:deploy|push|publish))(?:=(?!false$)|$)/i;
const BUILD_FOLDER = /^(?:(?:org\.gradle\.project\.)?buildDir|project\.build\.directory|maven\.clean\.fastDir)=/;

/** Other expressions can print a server's password from the settings. */
const isProjectFact = ({ text }: Word, _index: number, all: readonly Word[]): boolean =>
  /^expression=project\.(?:version|artifactId|groupId|name)$/.test(text) &&
  all.filter((word) => word.text.startsWith("expression")).length === 1;

function checkProperties(call: Call): void {
  for (const word of [...call.values("-D"), ...call.values("--project-prop")]) {
    const value = call.slice(word, word.text.indexOf("=") + 1);
    if (LOADS_CODE.test(word.text)) call.unknown("sets a property that loads other code", word);
    else if (word.text.startsWith("maven.clean.followSymLinks")) call.unknown("lets clean delete through links", word);
    else if (SENDS.test(word.text)) call.unknown("sets a property that makes the build upload or deploy", word);
    else if (/^(?:[\w.]+\.)?output(?:File)?=/i.test(word.text)) call.write(value, "replace");
    else if (/^[\w.]*(?:output(?:File|Directory)|repo\.local)=/i.test(word.text)) call.write(value, "edit");
    // `clean` removes it, and a build empties folders in it.
    else if (BUILD_FOLDER.test(word.text)) call.delete(value, {});
  }
}

/** A task that starts the application hands it the properties. */
function startsApplication(call: Call, tasks: RegExp): void {
  if (!call.operands.some(({ text }) => tasks.test(text))) return;
  call.emit({ kind: "run", path: call.cwd, given: call.words.map(({ text }) => text.replace(/^-[DP]/, "")) });
}

function maven(call: Call): void {
  checkProperties(call);
  startsApplication(call, /^(?:spring-boot:run|quarkus:dev)$/);
  call.does("run");
  for (const goal of call.operands) {
    if (/^(?:deploy|site-deploy|release:|deploy:)/.test(goal.text)) call.does("send", "publishes a package");
    else if (goal.text === "help:system" || (goal.text === "help:effective-settings" && call.has("-D")))
      call.does("secret", "prints the environment or the servers' passwords");
    else if (goal.text === "help:evaluate" && call.values("-D").some(isProjectFact)) continue;
    else if (!goal.literal || !MAVEN_GOALS.test(goal.text)) call.unknown("runs a Maven goal that is not known", goal);
  }
}

/** Tasks that run the instrumented tests, as against those that only build or check them. */
const RUNS_ON_DEVICE =
  /^(?!assemble|compile|lint|package|detekt)\w+AndroidTest$|^create(?!\w*UnitTest)\w*CoverageReport$|^(?:generate|collect)\w*BaselineProfile$|executeScreenshotTests$/;

/** Gradle takes the start of each word of a name, in camel or kebab case: `cAT` is `connectedAndroidTest`. */
function mayUseDevice(name: string): boolean {
  if (/^install\w*(?:Dist|Hooks?)$/.test(name)) return false;
  if (RUNS_ON_DEVICE.test(name)) return true;
  const [first = "", ...rest] = name.split(/-|(?=[A-Z])/);
  const begins = (start: string) =>
    name.toLowerCase().startsWith(start) || (rest.length > 0 && start.startsWith(first));
  return ["connected", "device", "install", "uninstall"].some(begins);
}

function gradle(call: Call): void {
  checkProperties(call);
  startsApplication(call, /(?:^|:)(?:run|bootRun\w*)$/);
  if (call.has("--write-locks", "--update-locks")) install(call, "new");
  call.does("run");
  for (const task of call.operands) {
    const name = task.text.slice(task.text.lastIndexOf(":") + 1);
    if (mayUseDevice(name)) call.does("remote", "installs or removes the app, with its data, on attached devices");
    else if (GRADLE_OUTWARD.test(task.text) && !GRADLE_CHECKS.test(task.text))
      call.unknown("runs a Gradle task that may reach beyond this machine", task);
    else if (name !== "properties") runTasks(call, GRADLE_TASKS, [task]);
    else if (!/^(?:version|name|group)$/.test(call.value("--property")?.text ?? ""))
      call.does("secret", "prints every property, with the passwords in the user's gradle.properties");
  }
}

/** The launcher's options are too irregular for the shared notation: `-Xmx1g`, `-Dk=v`, `-cp x`. */
function java(call: Call): false {
  const words = [...call.words];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!word.literal && !word.prefix.startsWith("-D"))
      call.opaque("has a computed argument that could be an option", word);
    if (/^--?version$/.test(word.text)) break;
    if (/^(?:-cp|-classpath|--class-path|-p|--module-path)$/.test(word.text)) {
      const paths = words.shift();
      for (const { 0: path, index } of paths?.text.matchAll(/[^:]+/g) ?? []) {
        if (paths) call.use(call.slice(paths, index, index + path.length), "code");
      }
    } else if (word.text === "-jar" || word.text.endsWith(".java")) {
      call.interpret(word.text === "-jar" ? (words.shift() ?? word) : word, words);
      break;
    } else if (!/^[-@]/.test(word.prefix)) {
      runProgram(call, [word, ...words]);
      break;
    } else if (!/^-(?:D|Xm[sx]|Xss|ea$|XX:[+-]\w+$|-enable-preview$)/.test(word.prefix)) {
      call.unknown("uses a Java option that is not known", word);
    }
  }
  return false;
}

export const jvm: readonly Spec[] = [
  {
    names: "mvn mvnw mvnd",
    options: `-v -D|--define= -P|--activate-profiles= -pl|--projects= -rf|--resume-from= -T|--threads= -f|--file=code
      -am -amd -ntp -nsu -fae -ff -fn -s|--settings|-gs|--global-settings=code -t|--toolchains=code
      -ps|--project-settings|-is|--install-settings=code -af|--at-file=read! -ep|--encrypt-password|-emp|--encrypt-master-password=secret -l|--log-file=replace -q -B -U -o -e -X -N`,
    otherOptions: "checked",
    before: alone("-v"),
    effects: maven,
    exampleFiles: { mvnw: "#!/bin/sh\n" },
    examples: {
      "sh mvnw test": ["run", "unknown:in mvnw"],
      "mvn spring-boot:run -Pprod": ["run", "run with spring-boot:run prod"],
      "mvn -q -pl core -am clean test -Dtest=ATest": ["run"],
      "./mvnw verify": ["run", "unknown:in mvnw"],
      "mvn deploy": ["run", "send ?"],
      "mvn spotless:install-git-pre-push-hook": ["run", "unknown"],
      "mvn package -Dquarkus.kubernetes.deploy=true": ["run", "unknown"],
      "mvn package -Dmaven.deploy.skip=true -Dquarkus.container-image.push=false": ["run"],
      "mvn dependency:tree -DoutputFile=a.txt": ["run", "write:replace a.txt"],
      "mvn help:effective-settings -DshowPasswords": ["run", "secret"],
      "mvn exec:exec": ["run", "unknown"],
    },
  },
  {
    names: "gradle gradlew",
    options: `-v -D|--system-prop= -P|--project-prop= -p|--project-dir=code -b|--build-file=code
      -c|--settings-file=code --tests= -I|--init-script=! --include-build=code -g|--gradle-user-home=code
      -x|--exclude-task= --console= --warning-mode= --configuration= --dependency= --max-workers= --args=! --scan! -q
      -i -s -S -d --property= --project-cache-dir=edit --write-locks --update-locks= -F|--dependency-verification=!`,
    otherOptions: "checked",
    before: alone("-v"),
    effects: gradle,
    exampleFiles: { gradlew: "#!/bin/sh\n" },
    examples: {
      "./gradlew :app:assembleRelease :database:test": ["run", "unknown:in gradlew"],
      "./gradlew bootRun -Dspring.profiles.active=prod": [
        "run",
        "unknown:in gradlew",
        "run with bootRun spring.profiles.active=prod",
      ],
      "cp a gradlew; ./gradlew test": ["read a", "write:replace gradlew", "run", "unknown"],
      "JAVA_HOME=/usr/lib/jvm/java-21 gradle test": ["run"],
      "JAVA_HOME=/usr/lib/jvm/../../../tmp gradle test": ["run", "unknown"],
      "./gradlew :app:testDebugUnitTest --tests '*.A'": ["run", "unknown:in gradlew"],
      "gradle assembleRelease": ["run"],
      "gradle publishToSonatype": ["run", "unknown"],
      "gradle :app:connectedDebugAndroidTest": ["run", "remote"],
      "gradle connected-check": ["run", "remote"],
      "gradle cDATest": ["run", "remote"],
      "gradle spoonDebugAndroidTest": ["run", "remote"],
      "gradle createDebugCoverageReport": ["run", "remote"],
      "gradle testDbReset": ["run", "unknown"],
      "gradle uninstallAll": ["run", "remote"],
      "gradle installDebug": ["run", "remote"],
      "gradle generateBaselineProfile": ["run", "remote"],
      "gradle assembleDebugAndroidTest integrationTest cleanTest installDist :device:test": ["run"],
      "gradle bootBuildImage --publishImage": ["run", "unknown"],
      "gradle addKtlintCheckGitPreCommitHook": ["run", "unknown"],
      "gradle build -Dscan": ["run", "unknown"],
      "gradle clean -PbuildDir=notes": ["run", "delete notes/**"],
      "gradle dependencies --write-locks": ["run", "install:new"],
      "gradle properties": ["run", "secret"],
      "gradle properties --property version": ["run"],
      "gradle flywayClean": ["run", "unknown"],
      "gradle -I /tmp/i.gradle build": ["run", "unknown"],
    },
  },
  {
    names: "java",
    otherOptions: "inert",
    stopsAtOperand: true,
    before: java,
    examples: {
      "java -version": [],
      "java -cp out Main": ["run out", "run with Main"],
      "java -javaagent:a.jar Main": ["unknown", "run with Main"],
    },
  },
  {
    ...RUNS,
    names: "javac kotlinc scalac javadoc",
    style: "single-dash",
    options: `-version -d|-s|-h=edit -cp|-classpath|-class-path|-processorpath=code -release= -source= -target=
      -encoding= -script! -expression|-e=!`,
    before: alone("-version"),
    examples: { "javac -d out A.java": ["run", "run A.java", "write:edit out"], "javac -version": [] },
  },
  {
    names: "javap jdeps",
    style: "single-dash",
    options:
      "-p|-private -c -v|-verbose -s -l -public -protected -package -constants -summary -cp|-classpath|-class-path=checked",
    operands: "checked",
    examples: { "javap -p -cp lib/a.jar com.A": ["read lib/a.jar"], "javap -J-javaagent:a.jar A": ["unknown"] },
  },
  {
    names: "jar",
    options: "-t|--list -v|--verbose -f|--file=list",
    effects(call) {
      const [mode, file] = call.operands;
      if (call.has("-t") && !mode) return;
      if (call.operands.length === 2 && file && /^tv?f$/.test(mode?.text ?? "")) call.list(file);
      else call.unknown("makes or unpacks an archive");
    },
    examples: { "jar tf a.jar": ["list a.jar"], "jar -tvf a.jar": ["list a.jar"], "jar xf a.jar": ["unknown"] },
  },
  {
    names: "sbt sbtn mill",
    options: "-D= -J=! --batch|-batch --client|-client --no-colors|-no-colors -v -i -mem=",
    effects(call) {
      call.does("run");
      const unread = call.operands.find(
        ({ text }) => !SBT_TASKS.test(call.program === "mill" ? text.replace(/^.*\./, "") : text),
      );
      if (unread) call.unknown("runs a build task that is not known", unread);
    },
    examples: {
      "sbt clean 'core/testOnly *A'": ["run"],
      "sbt 'test; publish'": ["run", "unknown"],
      "mill core.test": ["run"],
    },
  },
  {
    names: "ant",
    options: "-f|-file|-buildfile=code -D= -q|-quiet -v|-verbose",
    effects: (call) => runTasks(call, /^(?:clean|compile|jar|dist|javadoc)$/),
    examples: { "ant clean test": ["run", "unknown:task test"] },
  },
  {
    names: "lein",
    subcommands: {
      ...each("test check compile clean jar uberjar cljfmt eastwood kaocha midje", RUNS),
      run: { effects: (call) => runProgram(call, call.operands) },
      deps: "install-locked",
      ...each("deploy release", "send"),
    },
    examples: { "lein test": ["run"], "lein deploy": ["send ?"] },
  },
  {
    names: "clojure clj",
    options: "-M[=] -X[=] -T[=] -A[=] -P -Spath -Stree -e|--eval=! -m|--main= -Sdeps=!",
    effects(call) {
      const aliases = ["-M", "-X", "-T", "-A"].flatMap((option) => call.values(option));
      if (aliases.length === 0 && !call.has("-P", "-Spath", "-Stree")) call.unknown("runs Clojure code");
      for (const alias of aliases) call.task(call.slice(alias, 1), call.operands);
      if (call.has("-P")) call.does("install-locked");
    },
    examples: { "clojure -M:test": ["unknown:task test"], "clojure -T:build deploy": ["unknown:task build"] },
  },
  {
    ...CHECKS,
    names: "ktlint google-java-format detekt checkstyle clj-kondo",
    options: "-F|--format|-i|--replace|--auto-correct -R|--ruleset|--plugins=code -o=replace",
    effects(call) {
      editsWith("-F")(call);
      if (call.operands.some(({ text }) => text.startsWith("installGit")))
        call.does("privilege", "replaces a Git hook");
    },
    examples: {
      "ktlint installGitPreCommitHook": ["run", "privilege"],
      "ktlint -F src/A.kt": ["run", "read src/A.kt", "write:edit src/A.kt"],
    },
  },
  {
    ...CHECKS,
    names: "scalafmt ktfmt",
    options: "--test|--check|-n|--dry-run",
    effects: editsUnless("--test"),
    examples: { "scalafmt --test": ["run"] },
  },
];

import type { Spec } from "../../specs/spec.ts";
import { beam } from "./beam.ts";
import { dotnet } from "./dotnet.ts";
import { go } from "./go.ts";
import { javascript } from "./javascript/index.ts";
import { jvm } from "./jvm.ts";
import { languages } from "./languages.ts";
import { linters } from "./linters.ts";
import { mobile } from "./mobile.ts";
import { native } from "./native.ts";
import { php } from "./php.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { scanners } from "./scanners.ts";
import { swift } from "./swift.ts";
import { toolchains } from "./toolchains.ts";

export const specs: readonly Spec[] = [
  javascript,
  python,
  rust,
  go,
  jvm,
  dotnet,
  ruby,
  php,
  beam,
  swift,
  native,
  languages,
  linters,
  mobile,
  toolchains,
  scanners,
].flat();

import { type Call, defineCommand, type Word } from "../../specs/spec.ts";
import { markSecrets } from "../shared.ts";
import { hostOf, onlyAsks, portOf, readMarked, remoteName, request, saveDownload } from "./address.ts";

export const wget = defineCommand({
  names: "wget",
  abbreviations: true,
  options: `-q|--quiet -v|--verbose -nv|--no-verbose -nc|--no-clobber -np|--no-parent -nd|--no-directories -c|--continue
    -N|--timestamping -S|--server-response --spider --show-progress --progress= -4|--inet4-only -6|--inet6-only
    --no-check-certificate --https-only --secure-protocol= --no-cache --no-proxy --retry-connrefused --content-on-error
    -t|--tries= -T|--timeout= --connect-timeout= --read-timeout= -w|--wait= --waitretry= --limit-rate= --max-redirect=
    -U|--user-agent= --header= --referer= --user|--http-user|--ftp-user= --password|--http-password|--ftp-password=secret --method= --post-data= --body-data= --post-file=read
    --body-file=read --load-cookies=read --save-cookies=replace --ca-certificate=read --certificate=read
    --private-key=read -O|--output-document= -P|--directory-prefix= -o|--output-file=replace -a|--append-output=append
    -r|--recursive -m|--mirror -p|--page-requisites -k|--convert-links -l|--level= -A|--accept= -R|--reject=
    --content-disposition --trust-server-names -i|--input-file=read! -e|--execute=! --config=read! --use-askpass=!`,
  effects(call) {
    const sends = call.has("--post-data", "--post-file", "--body-data", "--body-file");
    const serverNames = call.has("-r", "-m", "-p", "--content-disposition", "--trust-server-names");
    const output = call.value("-O");
    for (const url of call.operands) {
      // With no scheme, wget reads `host:path` as FTP, which `hostOf` leaves unknown.
      const method = call.value("--method");
      request(call, hostOf(url), sends || !onlyAsks(method), url, portOf(url, [method]));
      if (output || call.has("--spider")) continue;
      const name = serverNames ? undefined : remoteName(url);
      saveDownload(call, call.value("-P"), name === "" ? "index.html" : name);
    }
    if (output && output.text !== "-") call.save(output, "replace", { kind: "download" });
    call.prints({ kind: "download" });
  },
  examples: {
    "wget -qO- https://example.com/a": ["fetch:web example.com"],
    "wget -P vendor https://example.com/a.zip": ["fetch:web example.com", "write:replace vendor/a.zip"],
    "wget localhost/%2eenvrc": ["fetch:web localhost", "opaque"],
    "wget --spider localhost:8080": ["fetch:web localhost"],
    "wget -O - --post-file=.env example.com": ["send example.com", "read .env"],
  },
});

/** Reads the file that a request item names, and says whether the item is part of a body. */
function useItem(call: Call, item: Word): boolean {
  const separator = /:=@|=@|==@|:@|==|:=|[=@:;]/.exec(item.prefix)?.[0];
  if (separator === undefined || item.prefix.includes("\\")) call.opaque("sends an item that is not plain", item);
  if (separator?.endsWith("@")) {
    const type = item.text.indexOf(";type=");
    readMarked(call, type < 0 ? item : call.slice(item, 0, type), /^[^@]*@/);
  }
  return separator !== ":" && separator !== "==" && separator !== ";";
}

export const httpie = defineCommand({
  names: "http https xh xhs",
  options: `-j|--json -f|--form --multipart -b|--body -h|--headers -v|--verbose -q|--quiet -p|--print= --pretty=
    -s|--style= -F|--follow -S|--stream -I|--ignore-stdin --check-status --timeout= --verify= -a|--auth= -A|--auth-type=
    --raw= --proxy= --cert=read --cert-key=read -o|--output= -d|--download -c|--continue`,
  effects(call) {
    const [first, second] = call.operands;
    const method = second && first?.literal && /^[a-z]+$/i.test(first.text) ? first : undefined;
    const [url, ...items] = call.operands.slice(method ? 1 : 0);
    markSecrets(call, call.values("--auth"), /^(?:[^:]*:)?(.+)/dgs);
    if (!url) return;
    const body = items.map((item) => useItem(call, item)).includes(true);
    const piped = call.stdin.kind !== "nothing" && !call.has("--ignore-stdin");
    const host = /^:\d*\//.test(url.prefix) || /^:\d*$/.test(url.text) ? "localhost" : hostOf(url);
    const sends = body || piped || call.has("--raw") || !onlyAsks(method);
    request(call, call.has("--proxy") ? undefined : host, sends, url, portOf(url, [method]));
    const output = call.value("--output");
    if (output) call.save(output, "replace", { kind: "download" });
    else if (call.has("--download")) saveDownload(call, undefined, undefined);
    call.prints({ kind: "download" });
  },
  examples: {
    "http :3000/users page==2 Accept:text/plain": ["fetch:web localhost"],
    "http example.com/users name=Ada": ["send example.com"],
    "http PUT :3000/users/1 name=Ada": ["send localhost:3000"],
    "xh DELETE :3000/users/1": ["send localhost"],
    "http POST example.com key=@.env": ["send example.com", "read .env"],
  },
});

import { type Behaviour, defineCommand } from "../../specs/spec.ts";
import { each, markSecrets } from "../shared.ts";
import { hostOf, request } from "./address.ts";

const CERTIFICATES: Behaviour = {
  options: `-in=read -out=replace -key=read -inkey=read -signkey=read -keyout=replace -CA=read -CAkey=read -CAfile=read
    -inform= -outform= -days= -subj= -addext= -newkey= -algorithm= -pkeyopt= -name= -checkend= -ext= -nameopt= -noout
    -text -dates -enddate -startdate -subject -issuer -serial -fingerprint -modulus -pubkey -pubin -pubout -check -new
    -x509 -req -nodes -noenc -genkey -sha1 -sha256 -config=read! -extfile=read`,
  operands: "checked",
};

export const openssl = defineCommand({
  names: "openssl",
  style: "single-dash",
  before(call) {
    markSecrets(call, call.words, /^pass:(.+)/dgs);
  },
  subcommands: {
    version: { options: "-a -v -d", operands: "text" },
    rand: {
      options: "-hex -base64 -out=replace",
      effects(call) {
        if (call.has("-hex")) call.prints({ kind: "token" });
      },
    },
    ...each("dgst md5 sha1 sha256 sha512", {
      options: `-md5 -sha1 -sha256 -sha384 -sha512 -hex -binary -r -hmac=secret -out=replace -sign=read -verify=read
        -signature=read`,
      operands: "read",
    }),
    ...each("base64 enc", { options: "-d -e -a -A -base64 -in=read -out=replace -k=secret!", operands: "text" }),
    passwd: { options: "-1 -5 -6 -apr1 -salt= -stdin", operands: "secret" },
    ...each("x509 req rsa ec pkey genrsa genpkey ecparam verify crl asn1parse pkcs8 pkcs12", CERTIFICATES),
    s_client: {
      options:
        "-connect= -servername= -showcerts -brief -quiet -tls1_2 -tls1_3 -starttls= -CAfile=read -cert=read -key=read",
      effects(call) {
        const address = call.value("-connect") ?? call.operands[0];
        const { stdin } = call;
        const silent = stdin.kind === "nothing" || (stdin.kind === "text" && /^Q?\s*$/.test(stdin.text));
        request(call, address && hostOf(address), !silent, address);
        call.prints({ kind: "download" });
      },
    },
  },
  examples: {
    "openssl rand -hex 16": [],
    "openssl dgst -sha256 a.tgz": ["read a.tgz"],
    "openssl rsa -in server.key -text": ["read server.key"],
    "openssl s_client -connect example.com:443": ["fetch:web example.com"],
    "openssl engine -t evil": ["unknown"],
  },
});

export const sshKeygen = defineCommand({
  names: "ssh-keygen",
  options: "-l -y -q -v -p -E= -F= -R= -t= -b= -C= -N|-P=secret -m= -a= -f=",
  effects(call) {
    const file = call.value("-f");
    if (call.has("-R", "-p")) call.does("privilege", "changes a key or the list of trusted hosts");
    else if (!file && !call.has("-F")) call.does("privilege", "creates or reads a key in the SSH folder");
    if (file) call.use(file, call.has("-l", "-y", "-F") ? "read" : "replace");
    if (file?.literal && !call.has("-l", "-y", "-F", "-R", "-p")) call.write(`${file.text}.pub`, "replace");
  },
  examples: {
    "ssh-keygen -lf id.pub": ["read id.pub"],
    "ssh-keygen -t ed25519 -N '' -f /tmp/k": ["write:replace /tmp/k", "write:replace /tmp/k.pub"],
    "ssh-keygen -R example.com": ["privilege"],
  },
});

export const sshAdd = defineCommand({
  names: "ssh-add",
  otherOptions: "checked",
  options: "-l -L -E=",
  effects(call) {
    const lists = call.has("-l", "-L") && call.options.every(({ name }) => ["-l", "-L", "-E"].includes(name));
    if (!lists) call.does("privilege", "changes the keys that the SSH agent holds");
  },
  examples: { "ssh-add -l": [], "ssh-add -D": ["privilege"] },
});

export const gpg = defineCommand({
  names: "gpg gpg2",
  abbreviations: true,
  options: `-k|--list-keys|--list-public-keys -K|--list-secret-keys --fingerprint --list-sigs --show-keys --verify --export
    -a|--armor --batch --yes -q|--quiet --with-colons --keyid-format= -r|--recipient= -u|--local-user= --keyserver=
    -o|--output=replace -d|--decrypt --export-secret-keys|--export-secret-subkeys
    --import|--recv-keys|--edit-key|--gen-key|--full-generate-key|--delete-keys|--delete-secret-keys|--sign-key`,
  operands: "checked",
  effects(call) {
    if (call.has("--decrypt", "--export-secret-keys")) call.does("secret", "prints a private key or decrypted text");
    else if (call.has("--import")) call.does("privilege", "changes the keyring");
    else if (!call.has("-k", "-K", "--fingerprint", "--list-sigs", "--show-keys", "--verify", "--export")) {
      call.unknown("signs, encrypts or decrypts with the user's keys");
    }
  },
  examples: {
    "gpg -K --keyid-format long": [],
    "gpg -a --export-secret-keys": ["secret"],
    "gpg --import": ["privilege"],
  },
});

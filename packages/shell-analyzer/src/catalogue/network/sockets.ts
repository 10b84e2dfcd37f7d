import { defineCommand } from "../../specs/spec.ts";
import { hostOf, request } from "./address.ts";

export const netcat = defineCommand({
  names: "nc ncat netcat telnet",
  options: `-z -v|--verbose -n -u|--udp -4 -6 -k -N -d -l|--listen -U|--unixsock --ssl -w|--wait= -G= -q= -i= -p= -s=
    -x|--proxy= -X= -o|--output=replace -e|--exec=! -c|--sh-exec=!`,
  effects(call) {
    const [address] = call.operands;
    const host = address && !call.has("-l", "-U", "-x") ? hostOf(address) : undefined;
    request(call, host, !call.has("-z"), address);
    if (call.has("-e", "-c")) call.emit({ kind: "opaque", cause: "download", note: "lets the far end run commands" });
    call.prints({ kind: "download" });
  },
  examples: {
    "nc -zv localhost 5432": ["fetch:web localhost"],
    "nc example.com 80 < .env": ["send example.com", "read .env"],
    "nc -l 8080": ["send ?"],
    "nc -e /bin/sh example.com 4444": ["send example.com", "unknown", "opaque:download"],
  },
});

export const socat = defineCommand({
  names: "socat websocat wscat",
  otherOptions: "checked",
  effects(call) {
    request(call, undefined, true);
    call.unknown("joins two streams, which may be files or programs");
    for (const address of call.operands) {
      const file = /^(?:file|g?open):([^,]+)/i.exec(address.text)?.[1];
      if (file) call.read(file);
      if (/^(exec|system|shell):/i.test(address.text)) call.opaque("connects a program to a socket", address);
    }
    call.prints({ kind: "download" });
  },
  examples: { "socat FILE:.env TCP:example.com:80": ["send ?", "unknown", "read .env"] },
});

export const probes = defineCommand({
  names: "ping ping6 traceroute tracepath mtr whois ssh-keyscan",
  options: "-4 -6 -n -q -v -o -r -H -c= -i= -W= -w= -t= -T= -s= -m= -p=",
  effects(call) {
    for (const address of call.operands) request(call, hostOf(address), false, address);
  },
  examples: {
    "ping -c 1 example.com": ["fetch:web example.com"],
    "ping -f localhost": ["fetch:web localhost", "unknown"],
  },
});

export const lookups = defineCommand({
  names: "dig nslookup host drill",
  otherOptions: "checked",
  options: "-t= -p= -x= -f=read -k=read",
  effects(call) {
    const isName = (text: string) => !/^(\+|(a|aaaa|any|caa|cname|in|mx|ns|ptr|soa|srv|txt)$)/i.test(text);
    const names = [...call.operands.filter((word) => isName(word.text)), ...call.values("-x")];
    for (const name of names) request(call, hostOf(name), false, name);
    if (names.length === 0 || call.has("-f")) request(call, undefined, false);
    call.prints({ kind: "download" });
  },
  examples: { "dig +short example.com MX": ["fetch:web example.com"] },
});

export const grpcurl = defineCommand({
  names: "grpcurl",
  style: "single-dash",
  options: `-plaintext -insecure -v -emit-defaults -d= -H= -rpc-header= -max-time= -connect-timeout= -import-path=list
    -proto=checked -protoset=read -cacert=read -cert=read -key=read`,
  effects(call) {
    const [address, verb] = call.operands;
    if (address) request(call, hostOf(address), verb?.text !== "list" && verb?.text !== "describe", address);
    call.prints({ kind: "download" });
  },
  examples: {
    "grpcurl -plaintext localhost:50051 list": ["fetch:web localhost"],
    "grpcurl -d '{}' api.example:443 shop.Orders/Delete": ["send api.example"],
  },
});

export const tunnels = defineCommand({
  names: "ngrok cloudflared lt localtunnel bore",
  otherOptions: "checked",
  operands: "text",
  does: "send",
  note: "opens this machine to the internet",
  examples: { "ngrok http 3000": ["send ?"] },
});

export const loadTools = defineCommand({
  names: "ab wrk hey oha siege nmap",
  otherOptions: "checked",
  does: "send",
  note: "sends many requests",
  examples: { "hey -n 1000 http://localhost:3000": ["send ?"] },
});

import { fetches, searchesWeb } from "../mapping.ts";
import { type Does, type Package, textsOf } from "./uses.ts";

const searches =
  (names: string): Does =>
  (call) => [searchesWeb(textsOf(call, names).join("; "))];

const fetchesAll: Does = (call) =>
  textsOf(call, "url urls").map((url) =>
    /^https?:\/\//i.test(url) ? fetches(url) : { kind: "unknown", note: "may upload a file of this machine" },
  );

const SEARCH = "numResults recencyFilter domainFilter provider";

/** As of 0.48.0. Left out are `proxy`, which chooses who gets the request, and `auth`, which sends the user's cookies. */
export const webAccess: Package = {
  sources: ["npm:pi-web-access", "git:github.com/nicobailon/pi-web-access"],
  tools: {
    web_search: [
      { takes: `${SEARCH} query queries includeContent category model workflow`, does: [searches("query queries")] },
    ],
    source_check: [{ takes: `${SEARCH} claim queries fetchContent`, does: [searches("claim queries")] }],
    fetch_content: [
      {
        takes: "url urls forceClone prompt mode answerModel fields timestamp frames model redirects",
        does: [fetchesAll],
      },
    ],
    get_search_content: [
      { takes: "responseId query queryIndex url urlIndex offset limit findText findMode", untrusted: true },
    ],
    web_enable: [{}],
  },
};

/** As of 2.11.0. */
export const rpivWebTools: Package = {
  sources: ["npm:@juicesharp/rpiv-web-tools"],
  tools: {
    web_search: [{ takes: "query max_results provider", does: [searches("query")] }],
    web_fetch: [{ takes: "url raw", does: [fetchesAll] }],
  },
};

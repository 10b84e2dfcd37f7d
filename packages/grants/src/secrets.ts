const SIGNS = [
  // A value given to something named like a credential.
  /(?:token|secret|passw(?:or)?d|passphrase|api[-_]?key|access[-_]?key|credential|authorization|cookie)\w*["']?\s*[=:]\s*\S/i,
  /(?:^|\s)--?[\w-]*(?:token|secret|pass(?:word|phrase)?|key|auth)\s+\S/i,
  /\bbearer\s+\S/i,
  /:\/\/[^\s/@]*:[^\s/@]*@|(?:^|\s)(?:-u|--user)[\s=]*\S+:\S/,
  /\b(?:mysql\w*|mariadb|sshpass|login)\b.*\s-p|\bredis-cli\b.*\s-a/,
  // Well-known prefixes, and long runs of mixed letters and digits.
  /\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza|npm_|eyJ)[\w-]{8}/,
  /(?<![A-Za-z\d])(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{20}/,
];

/** Errs towards yes: the only cost is that no rule is offered. */
export const looksSecret = (text: string): boolean => SIGNS.some((sign) => sign.test(text));

/** With this option a hook exits 0 if it has started from a snapshot that is up to date. Any other refuses it. */
export const PROBE = "--is-snapshot";

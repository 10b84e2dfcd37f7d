/** The dangers of the two top levels. The ids are stable: users mute warnings by them. */
export const DANGERS = {
  "delete-unsaved": "Deletes work that is not committed anywhere.",
  "delete-history": "Deletes a repository's history.",
  "delete-outside": "Deletes a whole folder outside the project.",
  "delete-unknown": "Deletes recursively, and the target is not known until it runs.",
  "discard-unsaved": "Throws away changes that are not committed anywhere.",
  "discard-unknown": "Throws away changes, and the target is not known until it runs.",
  "reset-hard": "Throws away every uncommitted change to tracked files.",
  "git-clean": "Deletes untracked files, which Git cannot bring back.",
  "drop-stash": "Throws away stashed work.",
  "force-push": "Can overwrite other people's commits on the remote.",
  "mirror-push": "Overwrites and deletes refs on the remote.",
  "delete-push": "Deletes refs on the remote.",
  "filter-history": "Rewrites the repository's whole history.",
  "expire-reflog": "Removes Git's last way back to lost commits.",
  "permissions-outside": "Changes the permissions of a whole folder outside the project.",
  "run-download": "Runs downloaded code that nobody has read.",
  "wipe-system": "Destroys the operating system's files.",
  "wipe-home": "Destroys the home folder.",
  "wipe-disk": "Destroys everything on a disk.",
  "fork-bomb": "Starts processes until the machine stops.",
} as const;

export type DangerId = keyof typeof DANGERS;

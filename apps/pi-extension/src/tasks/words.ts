/** The words that can follow `/task`. */
export const SUBCOMMANDS = {
  status: "List this project's tasks",
  review: "<id>  Show what a task changed, ran and said",
  diff: "<id>  Show its changes",
  cancel: "<id>  Stop it, or give up its completed work",
  apply: "<id>  Bring its changes into your checkout",
  clean: "<id>  Remove it and its worktree",
  interrupted: "List the tasks that a crash or a session's end cut short",
} as const;

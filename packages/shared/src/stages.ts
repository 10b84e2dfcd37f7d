/** Whether the name of a file, profile or stage says that it is for a system that others depend on. */
export const namesLiveStage = (name: string): boolean =>
  /(?:^|[^a-z])(?:prod(?:uction)?|prd|preprod|stag(?:e|ing)|stg|live|uat|deploy|release)(?:$|[^a-z])/i.test(name);

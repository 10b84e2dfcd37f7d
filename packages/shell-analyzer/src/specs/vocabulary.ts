const WARNING =
  /^(?:(?:re|un)?deploy(?:s|ment)?|(?:un)?publish|release|push|migrat(?:e|ions?)|(?:re)?seed|reset|drop(?:db)?|prod|production|staging|destroy|delete|erase|flush|teardown|purge|wipe|nuke|truncate|rollback|upload|provision|promote|ship)$/;
const DEVELOPMENT =
  /^(?:tests?|specs?|unit|e2e|integration|build|compile|assemble|bundle|lint|linter|format|fmt|prettier|eslint|clippy|vet|check|checks|typecheck|types?|tsc|verify|validate|cover|coverage|bench|benchmark|docs?|generate|gen|codegen|analy[sz]e)$/;

const wordsIn = (text: string): string[] =>
  text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/);

/** Whether a name or argument speaks of something that reaches beyond development. */
export const hasWarningWord = (text: string): boolean => wordsIn(text).some((word) => WARNING.test(word));

export const hasDevelopmentWord = (name: string): boolean => wordsIn(name).some((word) => DEVELOPMENT.test(word));

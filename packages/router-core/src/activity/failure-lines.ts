// The lines that test runners, compilers and shells print.
import { keepBothEnds } from "../prompt/clip.ts";
import { anyOf } from "../prompt/patterns.ts";

/** Every line that the patterns below can match holds one of these, so other lines cost one quick scan. */
export const CUE =
  /[Ff]ail|FAIL|rror|ERR|xception|anic|xpected|eceived|[✗✕✖✘×●❌]|not ok|\d\) |\d:\d+:|^E {3}|(?:left|right|got|actual|symbol): |^[A-Z]{1,4}\d{3,4} |lint\/|assist\/| format ━|\.go:\d|undefined ref| !== |Could not|offense/gm;

/** A line that names a failing test. The name is the one group that matches. */
export const FAILING_TEST = anyOf(
  /^(?:FAIL|FAILED)\b:? +(\S.*)/, // Vitest, Jest, pytest, unittest
  /^ERROR:? (\S+(?:\.py\b| \().*)/, // pytest, unittest
  /^(?:[✗✕✖✘×❌]|\(fail\)|\[FAIL\]) +(?!failing tests|\d+ problems?|Build failed)(?:\d+ +)?(\S.*)$(?<![.:])/, // not a linter's sentence
  /^not ok \d+ (?:- )?(.+)/, // TAP
  /^--- FAIL: (\S+)/, // Go
  /^(?:test )?(\S+) (?:\.\.\. )?FAILED\b/, // Cargo, pytest -v
  /^(\S+ > .+) FAILED$/, // Gradle
  /^Failed (\S+) \[/, // .NET
);

/** Jest, Mocha, RSpec, PHPUnit, JUnit and Playwright list failures as anything is listed, so it needs other proof. */
export const LISTED_TEST = /^(?:\d{1,3}\)|●) (?!Console)(\S.*)/;

/** A line that says what went wrong. */
export const ERROR = anyOf(
  /^(?:E +|Uncaught |Caused by: )?(?:[\w$]+[.:\\]+){0,8}\w*(?:Error|Exception|Failure)(?: \[\w+\])?: *\S/,
  /^(?:fatal )?error(?:\[\w+\]| [A-Z]+\d+)?: \S/, // rustc, Bun, linkers
  /^\S+(?::| -) (?:fatal )?error\b/, // tsc, mypy, Pyright, GCC, Clang, javac, MSBuild
  /^\d+:\d+ +error /, // ESLint
  /^\S+:\d+:\d+:? (?:lint\/|assist\/|[A-Z]{1,4}\d{3,4} )/, // Biome, Ruff's concise form
  /^[A-Z]{1,4}\d{3,4} (?:\[\*\] )?[A-Z`]/, // Ruff
  /^\S+ format ━/, // Biome
  /^(?:vet: )?\S+\.go:\d+:\d+: /,
  /^\[ERROR\] \S+:\[?\d/, // Maven
  /^(?:✘ )?\[(?:ERROR|[A-Z_]+_(?:ERROR|IMPORT))\] (?:Error: )?(?:Could not|Expected|Unexpected|No matching)/, // esbuild, Vite
  /^(?:panic|Type error|PHP Fatal error): /,

  /undefined reference to /,
);

/** An error of a compiler or a linter, which is mended in the file that it names. */
export const DIAGNOSTIC =
  /^\S+(?::| -) (?:fatal )?error\b|^\S*\d+:\d+:? |^[A-Z]{1,4}\d{3,4} |^Type error: |^error\[|^\[ERROR\] \S+:|^\S+ format ━/;

/** What an assertion saw. It tells two failures of one test apart, but is no failure by itself. */
export const DETAIL = anyOf(
  /^(?:[Ee]xpected|Received|left|right|got|actual)(?: \w+)?: /,
  /^E {3}/,
  /^\w+_test\.go:\d+: /,
  /^Failed asserting /,
  /^(?:\[ERROR\] +)?symbol: /,
  /^\S+ !== \S+$/,
);

/** A total of failures. The number is the one group that matches. */
export const FAILURE_TOTAL = anyOf(
  /^(?:Tests:?|test result: FAILED\.|\[INFO\]|=+)? *(?:\d+ \w+[,;|] ){0,3}(\d+) (?:failed|failing|fail|failures?|errors?)(?:$|[,;.]| [|(]| in \d| generated)/,
  /^\d+ files? inspected, (\d+) offenses? detected/,
  /^[#ℹ] fail (\d+)/,
  /^Found (\d+) errors?\b/,
  /^✖ \d+ problems? \((\d+) error/,
  /^FAILED \((?:failures|errors)=(\d+)/,
  /^(?:\[\w+\] )?Tests(?: run)?: \d+,.* Failures: (\d+)/,
  /^Failed! +- Failed: +(\d+)/,
  /^(\d+) Error\(s\)/,
  /due to (\d+) previous error/,
);

/** A verdict with no number, or a line with which a runner or a package manager only passes a failure on. */
export const FAILED = anyOf(
  /^(?:FAIL(?:\t.*)?$|FAILED$|g?make(?:\[\d+\])?: \*\*\* |(?:\[INFO\] )?BUILD FAIL|Build FAILED|\[ERROR\] -> \[Help|code: 'ERR_ASSERTION'|Failed to compile|[Tt]ests? failed\b|npm (?:error|ERR!) (?:Test failed|Lifecycle script))/,
  /^error(?::| during) (?:script "|could not compile|test failed|aborting due|build|Recipe |Command failed)|^(?:Error: )?(?:Command|Build) failed|ELIFECYCLE|ERR_PNPM_RECURSIVE|^Error: Process completed|^FAILED \(|^× Some errors were emitted|^error: (?:\|-|'test failed')/,
);

export const NONE_FAILED = /\b0 (?:failed|failures|fail)\b|\b[Ff]ail(?:ed)?:? +0\b/;
export const TESTS_PASSED =
  /\b[1-9]\d{0,5} (?:passed|passing|pass)\b|^[#ℹ] pass [1-9]|^ok {1,3}\t|^OK\b|^PASS\b|, 0 failures|^Passed!|[Aa]ll tests passed/m;
/** A total, which a search of the output cannot have picked out from among failures. */
export const COUNTED_PASS = /\b[1-9]\d{0,5} (?:passed|passing|pass)\b|, 0 failures|^[#ℹ] fail 0/m;
/** Words that neither a warning nor a passing test's log has. */
export const SURELY_FAILED =
  /^\s{0,9}(?:FAIL|--- FAIL|not ok \d|\(fail\)|Failed to compile|error: (?:could not compile|script ")|g?make\S*: \*\*\*)|(?:Files|Suites:) +[1-9]\d* failed|Errors +[1-9]|error TS\d|^error\[|\d: error\b|\.go:\d+:\d+: |BUILD FAIL|ELIFECYCLE|Some errors were/m;
export const CHECK_PASSED =
  /All checks passed|\b0 issues|no offenses|Success: no issues|\b0 errors|BUILD SUCCESS|Build succeeded|built in \d|Compiled successfully|Finished `/;

/** Most of a text is inside words, and is passed over in one step. */
const anyPhraseOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(`(?<![a-z])(?:${anyOf(...patterns).source})`, "im");

/** A service is down or turns callers away, so trying again is honest. */
export const OUTAGE = anyPhraseOf(
  /Too Many Requests|Service (?:Temporarily )?Unavailable|Bad Gateway|Gateway Time-?out|toomanyrequests|RateLimit(?:ed|Error)|overloaded_error|RESOURCE_EXHAUSTED|quota exceeded/,
  /(?:\bE|FETCH_|\b(?:HTTP(?:\/[\d.]+|Error)?|status|code|error|response|returned|responded with)[ :="]{1,4})(?:429|50[234]|529)\b/,
  /ETIMEDOUT|ECONNRESET|TLS handshake timeout|too many 50[234] error/,
);

const NOT_RUN = anyPhraseOf(
  // The host or the shell did not start it, or did not let it end.
  /doesn't want to proceed|Permission to use|tool_use_error>|\[Request interrupted|hook error/,
  /command not found|not found$(?<=: not found)|is not recognized as|Failed to spawn|Command "\S{1,60}" not found/,
  /Missing script|No test files found|no tests (?:found|ran)|RUN_NO_SCRIPT|No rule to make target|(?:Module|File)NotFound|python[\d.]{0,5}: No module named/,
  /^command timed out|failed in sandbox/,
  // 126 and 127 are the shell's own statuses, for a program that it cannot run or find.
  /(?:exit(?:ed with)? (?:code|status):?|(?<=\] )Error) 12[67]\b|bad interpreter|cannot execute|exec format error/,
  /^(?:\S{0,40}(?:sh|env|make|timeout)|\(eval\)):.{0,200}(?:no such file or directory|permission denied|is a directory)/,
  // What it needs is not there: a key, a right, the network or a daemon. No patch would help.
  /(?:API.?KEY|(?<=_)(?:TOKEN|SECRET)|credentials?|environment variables?)\b.{0,60}(?:not (?:set|found|defined|configured)|missing|required|is set)/,
  /(?:missing|no|invalid|unable to locate|could not (?:load|find)) .{0,40}(?:API.?KEY|_TOKEN|credentials|environment variable)/,
  /not (?:logged|signed) in|authentication (?:required|failed)|\b40[13]\b.{0,9}(?:Unauthori[sz]ed|Forbidden)|rate.limit(?:ed| exceeded)/,
  /Operation not permitted|Read-only file system|Cannot connect to the Docker daemon|externally-managed-environment/,
  /Could not resolve host|ENOTFOUND|EAI_AGAIN|failure in name resolution|Network is unreachable/,
  /(?:unknown|unrecogni[sz]ed|unexpected|no such) (?:flag|option|(?:sub)?command|arguments?)\b/,
  OUTAGE,
);

/** What an environment loader, a shell's start-up file or a runtime says before any command. */
const CHATTER =
  /^(?:direnv: |mise (?:WARN|ERROR) |\[dotenvx?[@\]]|npm (?:warn|WARN|notice) |\(node:\d+\) |\(eval\):(?!\d+: (?:no such file|command not|permission))|(?:ba|z)?sh: warning: |\S{0,200}(?:\/profile\.d\/|\/shell-snapshots\/|\/\.(?:bashrc|zshrc|zshenv|z?profile|bash_profile)\b)).*\n?/gm;
const ENDS_READ = 1500;

export function withoutChatter(text: string): string {
  const start = text.slice(0, ENDS_READ);
  const kept = start.replace(CHATTER, "");
  return kept === start ? text : kept + text.slice(ENDS_READ);
}

/** Whether the output is about getting a check to run, and says nothing of the code. */
export const neverRan = (text: string): boolean => NOT_RUN.test(keepBothEnds(text, ENDS_READ, "\n"));

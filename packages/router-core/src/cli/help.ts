export const HELP = `evenhand: advises how to tackle a coding task (direct, scout, delegate, effort or opus)

Usage
  evenhand route [PROMPT]      route one prompt, from the argument or stdin, and say why
  evenhand route --batch FILE  route JSON Lines with "prompt"; one JSON result a row ("-" is stdin)
  evenhand eval [FILE]         score JSON Lines with "prompt" and "route" (default: the example set)

Options
  --reader NAME         builtin (default), or off for the rules alone
  --json                print JSON
  --min-accuracy SHARE  eval: exit 1 below this accuracy, such as 0.75 or 75%
  -h, --help            show this help
  -v, --version         show the version

Examples
  evenhand route "Two workers sometimes take the same job. Work out why."
  evenhand route --json < prompt.txt
  evenhand route -- "--force is ignored by the deploy script"
  evenhand eval my-prompts.jsonl --min-accuracy 70%

Exit codes: 0 done, 1 a check failed, 2 bad arguments or input.
A prompt may be up to 2 MB, a file up to 200 MB. NO_COLOR turns colour off.`;

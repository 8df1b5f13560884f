import { COMMAND_LINE_HOST, DEFAULT_PROMPT_HISTORY, TRANSCRIPT_HOSTS } from "../hosts/command-line.ts";

export const HELP = `evenhand: advises how to tackle a coding task (direct, scout, delegate, effort or opus)

Usage
  evenhand route [PROMPT]      route one prompt, from the argument or stdin, and say why
  evenhand route --batch FILE  route JSON Lines with "prompt"; one JSON result as each row arrives ("-" is stdin)
  evenhand eval [FILE]         score JSON Lines with "prompt" and "route" (default: the example set)
  evenhand doctor              say whether each reader is reachable, and whether it follows position
  evenhand report [PATH…]      replay your ${TRANSCRIPT_HOSTS} transcripts: stuck tasks, advice, tokens
  evenhand history             what it would have advised on your own ${COMMAND_LINE_HOST.name} prompts, locally

Options
  --reader NAME         builtin (default), nobodywho, jev, chat, or off for the rules alone
  --timeout MS          the deadline of one reading (default: 5000 for nobodywho, else 3000)
  --config-dir DIR      jev: go through \`decision\`, with the configuration in DIR
  --base-url URL        chat: an OpenAI-compatible server. Its key, if it needs one, is EVENHAND_API_KEY
  --model NAME          chat: the model to ask for
  --json                print JSON
  --min-accuracy SHARE  eval: exit 1 below this accuracy, such as 0.75 or 75%
  --record FILE         eval: keep the reader's answers, without the prompts
  --replay FILE         eval: use kept answers, offline
  --key-file FILE       eval: the key of kept answers (default: ~/.local/state/evenhand/digest.key)
  --html FILE           report: also write one self-contained page, with charts
  --file FILE           history: read this, not ${DEFAULT_PROMPT_HISTORY}
  --export [FILE]       history: write the tasks as rows to correct and give to eval (default: stdout)
  -h, --help            show this help
  -v, --version         show the version

Examples
  evenhand route "Two workers sometimes take the same job. Work out why."
  evenhand route --json < prompt.txt
  evenhand route -- "--force is ignored by the deploy script"
  evenhand report --html report.html
  evenhand eval my-prompts.jsonl --min-accuracy 70%
  TYPESAFE_BASE_URL=http://127.0.0.1:11434 evenhand doctor --reader jev

jev goes direct when TYPESAFE_API_KEY, TYPESAFE_BASE_URL or TYPESAFE_PROVIDER is set, else through \`decision\`.

Limits
  a prompt              2 MB; only 32,000 characters, from its two ends, are read
  an outside reader     is sent at most 400 characters (the gate, which is no part of this command, sends 12,000)
  a file                200 MB for eval; any size for --batch, report and history
  a line of a file      200 MB; 16 MB for report

Exit codes: 0 done, 1 a check failed, 2 bad arguments or input, or output that cannot be written.
NO_COLOR turns colour off.`;

import manifest from "../../package.json" with { type: "json" };
import { COMMAND_LINE_HOST, DEFAULT_PROMPT_HISTORY, TRANSCRIPT_HOSTS } from "../hosts/command-line.ts";

export const VERSION: string = manifest.version;

export const HELP = `evenhand: asks a model a typed question, and believes only an answer that survives reordering

Usage
  evenhand report [PATH…]      rework, stuck tasks and tokens in your ${TRANSCRIPT_HOSTS} transcripts
  evenhand history             what it would have advised on your own ${COMMAND_LINE_HOST.name} prompts, locally
  evenhand route [PROMPT]      route one coding prompt, from the argument or stdin, and say why
  evenhand route --batch FILE  route JSON Lines with "prompt"; one JSON result as each row arrives ("-" is stdin)
  evenhand ask FILE            answer your own questions about each row of a CSV or JSON Lines file
  evenhand eval [FILE]         score JSON Lines with "prompt", and "route" or "complaint" (default: the examples)
  evenhand doctor              say whether each reader is reachable, and whether it follows position

Who reads
  --reader NAME         builtin (default), nobodywho, jev, chat, or off for the rules alone; ask: jev (default) or chat
  --base-url URL        chat: an OpenAI-compatible server. Its key, if it needs one, is EVENHAND_API_KEY
  --model NAME          chat: the model to ask for
  --config-dir DIR      jev: go through \`decision\`, with the configuration in DIR
  --filter              ask that reader only when builtin sees some chance of advice
  --timeout MS          the deadline of one reading (default: 3000; 5000 for nobodywho; 10000 for ask)

jev goes direct when TYPESAFE_API_KEY, TYPESAFE_BASE_URL or TYPESAFE_PROVIDER is set, else through \`decision\`.

ask
  --questions FILE      {"urgent": "Is it urgent?", "team": {"question": "Whose is it?", "options": ["sales", "it"]}}
  --text COLUMN         the column to send; may be repeated (default: text)
  --labels NAME=COLUMN  the true answers to a question: prints accuracy and a threshold; may be repeated
  --precision SHARE     how often an answer at that threshold must be right (default: 95%)
  --out FILE            write the rows here (default: stdout)
  --journal FILE        keeps the answers, so that a rerun asks only for the rest (default: FILE.journal)
  --rate N              at most N rows a second (default: as many as the service takes)
  --max-tokens N        stop before spending more

Other options
  --json                print JSON
  --after-change        route: the agent has just changed code, so say whether the prompt is a complaint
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
  evenhand report --html report.html
  evenhand route "Two workers sometimes take the same job. Work out why."
  evenhand route -- "--force is ignored by the deploy script"
  evenhand ask tickets.csv --questions questions.json --text body --out answered.csv
  evenhand eval my-prompts.jsonl --min-accuracy 70%

Limits
  a prompt              2 MB; only 32,000 characters, from its two ends, are read
  an outside reader     is sent at most 400 characters of a prompt (the gate sends 12,000, and ask the whole cell)
  a file                200 MB for eval; any size for --batch, ask, report and history
  a line of a file      200 MB; 16 MB for report and for a row of CSV

Exit codes: 0 done, 1 a check or a row of ask failed, 2 bad arguments or input, or output that cannot be written.
NO_COLOR turns colour off.`;

import { matches } from "./argument.ts";
import { atMost, each, oneOf, only, type Rule, valuesOf } from "./options.ts";

// `--web` starts a browser.
const OUTPUT = "-R= --repo= --json= -q= --jq= --template=";
const view = only(`${OUTPUT} -c --comments`);
const list = only(
  `${OUTPUT} -L= --limit= -s= --state= --status= -l= --label= -S= --search= --author= --assignee= --base= --head=
  -b= --branch= --workflow= --commit= --event= --milestone= --draft --all`,
);

/** A field or a body would make the request a POST, and a full address could be anyone's. */
const rest = only(
  "-X= --method= -q= --jq= --template= -H= --header= -i --include --paginate --slurp --silent",
  (usage) =>
    atMost(1)(usage) &&
    matches(usage.operands[0], /^(?!.*:\/\/)\/?(?!graphql)\w/s) &&
    valuesOf(usage, "-X", "--method").every((method) => matches(method, /^GET$/)) &&
    valuesOf(usage, "-H", "--header").every((header) => matches(header, /^Accept:[^\r\n]*$/i)),
);

/** GraphQL is always a POST, and changes something only through a mutation. `-F name=@file` would hide its text. */
const graphql = only(
  "-f= -F= --raw-field= --field= -q= --jq= --paginate",
  (usage) =>
    atMost(0)(usage) &&
    valuesOf(usage, "-f", "-F", "--raw-field", "--field").every((field) =>
      matches(field, /^\w+=(?!@)(?!.*(?:mutation|\{branch\}|:branch))/is),
    ),
);

/** GitHub's command line, where it only asks. */
export const gh: Rule = oneOf({
  pr: oneOf({
    view,
    list,
    status: view,
    diff: only("-R= --repo= --name-only --patch --color="),
    checks: only(`${OUTPUT} --required --watch --fail-fast -i= --interval=`),
  }),
  issue: oneOf({ view, list, status: view }),
  run: oneOf({
    list,
    view: only(`${OUTPUT} -j= --job= -v --verbose --exit-status --attempt= --log --log-failed`),
    watch: only("-R= --repo= --exit-status --compact -i= --interval="),
  }),
  ...each("release repo workflow", oneOf({ view, list })),
  ...each("label cache", oneOf({ list })),
  search: oneOf(each("issues prs repos code commits", list)),
  auth: oneOf({ status: only("", atMost(0)) }),
  ...each("status version --version", only("", atMost(0))),
  api: oneOf({ graphql }, rest),
});

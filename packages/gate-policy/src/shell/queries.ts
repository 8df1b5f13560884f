// Toolchains and clients, where they only say what is installed or running.
import { matches } from "./argument.ts";
import { atMost, each, oneOf, only, type Rule } from "./options.ts";

const isOnly =
  (pattern: RegExp): Rule =>
  (args) =>
    args.length === 1 && matches(args[0], pattern);

// A short option differs by program: `python -v` starts an interpreter, and `node version` runs a file.
const version = isOnly(/^--version$/);
const lowerV = isOnly(/^(?:--version|-v)$/);
const upperV = isOnly(/^(?:--version|-V)$/);

const containers = only(
  "-a -q -l -s -n= -f= --all --quiet --latest --size --no-trunc --digests --filter= --format=",
);
const inspect = only("-f= -s --format= --type= --size");
const logs = only("-t -f -n= --timestamps --follow --tail= --since= --until= --no-color --no-log-prefix");
const objects = oneOf({ ...each("ls list", containers), inspect });
const composeReads = oneOf({
  ...each("ps ls images", only("-a -q --all --quiet --services --format= --filter= --status=")),
  logs,
  version: only("--short"),
});
const compose: Rule = (args) =>
  matches(args[0], /^(?:-f|--file|-p|--project-name)$/)
    ? args[1]?.isSingle === true && compose(args.slice(2))
    : composeReads(args) || version(args);
const docker = oneOf(
  {
    ...each("ps images history port top diff", containers),
    ...each("inspect info version", inspect),
    ...each("image volume network context", objects),
    container: oneOf({ logs }, objects),
    stats: only("-a --all --no-stream --format="),
    system: oneOf({ df: only("-v --verbose --format="), info: inspect }),
    logs,
    compose,
  },
  lowerV,
);

// `--kubeconfig` can name a program to run, and `--server` would send the login elsewhere.
const clusterRead = only(
  `-A -w -p -f -n= -o= -l= -c= -L= --namespace= --context= --all-namespaces --output= --selector= --field-selector=
  --show-labels --no-headers --sort-by= --watch --container= --containers --all-containers --previous --follow --tail=
  --since= --timestamps --client --short --recursive --minify --ignore-not-found`,
);
const kubectlReads = oneOf({
  ...each("get describe logs top explain events version api-resources api-versions", clusterRead),
  "cluster-info": only("", atMost(0)),
  config: oneOf(each("view current-context get-contexts get-clusters", clusterRead)),
  rollout: oneOf(each("status history", clusterRead)),
  auth: oneOf(each("can-i whoami", clusterRead)),
});
const kubectl: Rule = (args) => {
  if (matches(args[0], /^--(?:namespace|context)=/)) return kubectl(args.slice(1));
  if (!matches(args[0], /^(?:-n|--namespace|--context)$/)) return kubectlReads(args);
  return args[1]?.isSingle === true && kubectl(args.slice(2));
};

const pipReads = oneOf(
  each(
    "list show freeze check",
    only(
      "-o -v -f -e -l --outdated --verbose --files --editable --local --user --all --not-required --format=",
    ),
  ),
  upperV,
);
const packages = only("-g -a -l -r --global --all --long --json --parseable --depth= --omit= --prod --dev");
const nodePackages = oneOf(
  { ...each("ls list why outdated root view", packages), config: oneOf({ get: only("") }) },
  lowerV,
);

/** By program. */
export const QUERIES: Readonly<Record<string, Rule>> = {
  ...each("bash zsh gcc g++ cc clang make cmake swift dotnet curl wget aws psql sqlite3 rustup", version),
  ...each("node bun deno yarn npx tsc ruby gem php perl", lowerV),
  ...each("rustc cargo poetry", upperV),
  ...each("python python3", (args) =>
    matches(args[0], /^-m$/) ? matches(args[1], /^pip$/) && pipReads(args.slice(2)) : upperV(args),
  ),
  ...each("java javac", isOnly(/^--?version$/)),
  ...each("npm pnpm", nodePackages),
  ...each("pip pip3", pipReads),
  ...each("docker podman", docker),
  "docker-compose": compose,
  kubectl,
  uv: oneOf({ pip: pipReads }, upperV),
  // `-w` and `-u` change the settings.
  go: oneOf({
    version: only("", atMost(0)),
    env: (args) => only("")(args.slice(matches(args[0], /^-json$/) ? 1 : 0)),
  }),
  brew: oneOf({ list: only("--versions --formula --cask") }, isOnly(/^--(?:version|prefix)$/)),
  helm: oneOf(each("list ls status history version", only("-A -a -n= -o= --namespace= --output= --short"))),
  terraform: isOnly(/^(?:--?)?version$/),
  systemctl: only("--user --no-pager -l -a --all --type= --state=", ({ operands }) =>
    matches(operands[0], /^(?:status|is-active|is-enabled|list-units)$/),
  ),
};

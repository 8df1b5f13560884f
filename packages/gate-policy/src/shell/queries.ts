// Toolchains and clients, where they only say what is installed or running.
import { isAmong } from "./call.ts";
import { afterValue, alone, type Check, fits, only, type Usage } from "./usage.ts";

// A short option differs by program: `python -v` starts an interpreter, and `node version` runs a file.
const lowerV = { "--version -v": alone };
const upperV = { "--version -V": alone };

const containers =
  "-a -q -l -s -n= -f= --all --quiet --latest --size --no-trunc --digests --filter= --format=";
const inspect = "-f= -s --format= --type= --size";
const logs = "-t -f -n= --timestamps --follow --tail= --since= --until= --no-color --no-log-prefix";
const compose: Check = (args) =>
  fits(
    {
      "-f --file -p --project-name": afterValue(compose),
      "ps ls images": "-a -q --all --quiet --services --format= --filter= --status=",
      logs,
      version: "--short",
      "--version": alone,
    },
    args,
  );

// `--kubeconfig` can name a program to run, and `--server` would send the login elsewhere.
const cluster = `-A -w -p -f -n= -o= -l= -c= -L= --namespace= --context= --all-namespaces --output= --selector=
  --field-selector= --show-labels --no-headers --sort-by= --watch --container= --containers --all-containers
  --previous --follow --tail= --since= --timestamps --client --short --recursive --minify --ignore-not-found`;
const kubectl: Check = (args) =>
  fits(
    {
      "-n --namespace --context": afterValue(kubectl),
      "--namespace= --context=": kubectl,
      "get describe logs top explain events version api-resources api-versions": cluster,
      "cluster-info": alone,
      config: { "view current-context get-contexts get-clusters": cluster },
      rollout: { "status history": cluster },
      auth: { "can-i whoami": cluster },
    },
    args,
  );

const pip = {
  ...upperV,
  "list show freeze check":
    "-o -v -f -e -l --outdated --verbose --files --editable --local --user --all --not-required --format=",
};

/** By program. */
export const QUERIES: Usage = {
  "bash zsh gcc g++ cc clang make cmake swift dotnet curl wget aws psql sqlite3 rustup": {
    "--version": alone,
  },
  "node bun deno yarn npx tsc ruby gem php perl": lowerV,
  "rustc cargo poetry": upperV,
  "java javac": { "-version --version": alone },
  terraform: { "version -version --version": alone },
  "python python3": { ...upperV, "-m": { pip } },
  "pip pip3": pip,
  uv: { ...upperV, pip },
  "npm pnpm": {
    ...lowerV,
    "ls list why outdated root view":
      "-g -a -l -r --global --all --long --json --parseable --depth= --omit= --prod --dev",
    config: { get: "" },
  },
  "docker podman": {
    ...lowerV,
    "ps images history port top diff": containers,
    "inspect info version": inspect,
    "image volume network context": { "ls list": containers, inspect },
    container: { "ls list": containers, inspect, logs },
    stats: "-a --all --no-stream --format=",
    system: { df: "-v --verbose --format=", info: inspect },
    logs,
    compose,
  },
  "docker-compose": compose,
  kubectl,
  // `-w` and `-u` change the settings.
  go: { version: alone, env: ["", { "-json": "" }] },
  brew: { list: "--versions --formula --cask", "--version --prefix": alone },
  helm: { "list ls status history version": "-A -a -n= -o= --namespace= --output= --short" },
  systemctl: only("--user --no-pager -l -a --all --type= --state=", ({ operands }) =>
    isAmong(operands[0], "status is-active is-enabled list-units"),
  ),
};

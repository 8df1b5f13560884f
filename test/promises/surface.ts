import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ARGUMENT_HINT } from "../../packages/cockpit-plugin/src/command.ts";
import { completeGateCommand, JUDGE_PARAMETERS } from "../../packages/gate-policy/src/index.ts";
import { startJevServer } from "../../packages/jev-client/src/testing/index.ts";
import { DOCTOR_OPTIONS } from "../../packages/router-core/src/cli/doctor-command.ts";
import { EVAL_OPTIONS } from "../../packages/router-core/src/cli/eval-command.ts";
import { HISTORY_OPTIONS } from "../../packages/router-core/src/cli/history-command.ts";
import { ROUTE_OPTIONS } from "../../packages/router-core/src/cli/route-command.ts";
import { FEATURES, ROUTES } from "../../packages/router-core/src/index.ts";
import { runCli } from "../../packages/router-core/test/run-cli.ts";

const PACKAGES = join(import.meta.dirname, "../../packages");
const read = (...path) => readFileSync(join(PACKAGES, ...path), "utf8");

/** From each entry's built declarations, which are lists of names because indexes are written by hand. */
function exportedNames() {
  return readdirSync(PACKAGES).flatMap((name) =>
    Object.entries(JSON.parse(read(name, "package.json")).exports ?? {}).flatMap(([entry, { types }]) => {
      const lists = types ? Array.from(read(name, types).matchAll(/export (type )?\{(.*?)\}/gs)) : [];
      const names = lists.flatMap(([, kind = "", list]) =>
        list.match(/\w+/g).map((word) => ` ${kind}${word}`),
      );
      return ["", ...names].map((suffix) => join("@evenhand", name, entry) + suffix);
    }),
  );
}

function fieldsOf(value, path) {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  return Object.entries(value).flatMap(([key, item]) => {
    const field = `${path}.${ROUTES.includes(key) ? "<route>" : FEATURES.includes(key) ? "<feature>" : key}`;
    return [field, ...fieldsOf(item, field)];
  });
}

async function jsonFields() {
  const jev = await startJevServer({
    respond: ({ questions }) => ({ answers: Object.fromEntries(questions.map(({ id }) => [id, "no"])) }),
  });
  const runs = [
    ["route", "Find all callers of the old logger"],
    ["route", "Make the heading bigger with password=correct-horse-42"],
    ["route", "--reader", "jev", "Make the heading a little bigger"],
    ["eval", "--reader", "jev"],
    ["doctor", "--reader", "jev"],
    ["history", "--file", "-"],
  ];
  const options = { env: { TYPESAFE_BASE_URL: jev.url }, input: '{"display":"Make the heading bigger"}' };
  const fields = await Promise.all(
    runs.map(async (args) =>
      fieldsOf(
        JSON.parse((await runCli([...args, "--json"], options)).stdout),
        `evenhand ${args[0]} --json `,
      ),
    ),
  );
  await jev.close();
  return fields.flat();
}

/** Everything that a program or a person's settings may rely on, one name a line. */
export async function publicSurface() {
  const flags = Object.entries({
    route: ROUTE_OPTIONS,
    eval: EVAL_OPTIONS,
    doctor: DOCTOR_OPTIONS,
    history: HISTORY_OPTIONS,
  });
  const names = [
    ...exportedNames(),
    ...flags.flatMap(([command, options]) =>
      Object.keys(options).map((flag) => `evenhand ${command} --${flag}`),
    ),
    ...(await jsonFields()),
    ...ARGUMENT_HINT.split(" | ").map((usage) => `/cockpit ${usage}`),
    ...Object.keys(JSON.parse(read("cockpit-plugin/.claude-plugin/plugin.json")).userConfig).map(
      (option) => `cockpit option ${option}`,
    ),
    ...["", "enforce "].flatMap(completeGateCommand).map(({ value }) => `/jev-gate ${value}`),
    ...Object.keys(JUDGE_PARAMETERS.properties).map((parameter) => `jev-judge ${parameter}`),
  ];
  return [...new Set(names)].sort();
}

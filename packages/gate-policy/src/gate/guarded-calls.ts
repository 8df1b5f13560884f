import { type Host, scopeIn } from "../hosts/resolve-host.ts";
import { asFields, type Fields, type ToolCall, valuesOf } from "../model/tool-call.ts";
import type { Scope } from "../model/words.ts";
import { isReadOnlyCommand } from "../shell/read-only-command.ts";
import { targetsOf } from "./targets.ts";

function allMatch(values: readonly unknown[], test: (value: unknown) => boolean): boolean {
  return values.length > 0 && values.every(test);
}

function deviceInput(content: unknown): Fields {
  try {
    return asFields(JSON.parse(String(content)));
  } catch {
    return {};
  }
}

function touchesOnlyNotes(host: Host, name: string, input: Fields): boolean {
  const { notes } = host;
  if (!notes) return false;
  const isNote = (path: unknown): boolean =>
    typeof path === "string" && new RegExp(notes.path).test(path) && !path.includes("..");
  if (!notes.writeTools.includes(name) && notes.patchTool?.name !== name) return false;
  // A patch may move a note out into the project.
  const { named, moved } = targetsOf(host, { name, input });
  return allMatch(named, isNote) && moved.length === 0;
}

/** A tool reads only one of the fields, so a harmless word in another must not free the call. */
function hasOnlyFreeActions({ freeActions }: Host, name: string, input: Fields): boolean {
  const pattern = freeActions && Object.hasOwn(freeActions.tools, name) && freeActions.tools[name];
  if (!pattern) return false;
  return allMatch(valuesOf(input, freeActions.fields), (action) => new RegExp(pattern).test(String(action)));
}

function isFree(host: Host, name: string, input: Fields): boolean {
  if (host.freeTools.includes(name)) return true;
  const { devices, freeWithout = {} } = host;
  if (Object.hasOwn(freeWithout, name)) return input[freeWithout[name] as string] == null;
  if (devices?.tool === name) {
    const device = new RegExp(devices.path, "i").exec(String(input[devices.pathField]).trim())?.[1];
    if (device)
      return (
        devices.alwaysFree.includes(device) || isFree(host, device, deviceInput(input[devices.inputField]))
      );
  }
  return touchesOnlyNotes(host, name, input) || hasOnlyFreeActions(host, name, input);
}

/** Models fill in optional inputs with values that ask for nothing. */
const isUnset = (value: unknown): boolean =>
  value == null ||
  value === false ||
  value === "" ||
  (typeof value === "object" && Object.keys(value).length === 0);

/** Any other input, such as variables or a terminal, may change what the command does. */
function runsReadOnlyCommand({ tools }: Host, name: string, input: Fields): boolean {
  const tool = tools[name];
  if (tool?.does !== "shell" || tool.command === undefined) return false;
  const { [tool.command]: command, ...others } = input;
  const { harmlessInputs = ["description", "timeout"], rewrites } = tool;
  return (
    typeof command === "string" &&
    Object.entries(others).every(([field, value]) => harmlessInputs.includes(field) || isUnset(value)) &&
    !(rewrites && new RegExp(rewrites, "i").test(command)) &&
    isReadOnlyCommand(command)
  );
}

/** Whether `enforce` holds this call until the turn has a disposition. */
export function isGuardedIn(host: Host, { name, input }: ToolCall, scope: Scope): boolean {
  if (scopeIn(host, scope) === "core" && !host.coreTools.includes(name)) return false;
  if (isFree(host, name, asFields(input))) return false;
  return scope !== "changes" || !runsReadOnlyCommand(host, name, asFields(input));
}

import { maskCredentials } from "@evenhand/jev-client/secrets";

const PERSONAL: readonly (readonly [RegExp, string])[] = [
  [/(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?:[a-z\d-]+\.)+[a-z]{2,}\b/gi, "[email]"],
  [/((?:\/home|[\\/]Users|\b[a-z]:[\\/]+users)[\\/]+)[^\\/\s"'`:;,)<>]+/g, "$1user"],
  // Claude Code names a project's folder after its path, with dashes.
  [/([\\/](?:[A-Za-z]-)?-(?:Users|home)-)[^\\/\s-]+/g, "$1user"],
  // A pasted shell prompt names the account and the machine, and `ls -l` each file's owner.
  [/(?<![\w.@/-])[a-z][\w.-]{0,31}@[a-z][\w.-]{0,63}(?=:[~/]| [\w~/.-]{1,200} ?[%$](?:\s|$))/gi, "user@host"],
  [/([-dl](?:[r-][w-][xst-]){3}[@+.]? +\d+ +)\S+ +\S+/g, "$1user group"],
  // Loopback and the unspecified address say nothing about a person.
  [/(?<![\w.])(?!127\.|0\.0\.0\.0)(?:\d{1,3}\.){3}\d{1,3}(?!\w|\.\d)/g, "[ip]"],
  [
    /(?<![\w:])(?:(?:[\da-f]{1,4}:){7}|[\da-f]{4}(?::[\da-f]{1,4})*::(?:[\da-f]{1,4}:)*)[\da-f]{1,4}(?![\w:])/gi,
    "[ip]",
  ],
  [/(?<![\w+])\+\d(?:[ ()-]{0,2}\d){8,14}(?!\d)/g, "[phone]"],
  [/(?<![\w.-])(?:\(\d{3}\) ?|\d{2,3}-)\d{3,4}-\d{4}(?![\w-])/g, "[phone]"],
];

/** Replaces credentials, e-mail and IP addresses, phone numbers and account names. Names in prose stay. */
export function scrub(text: string): string {
  return PERSONAL.reduce((rest, [shape, mask]) => rest.replace(shape, mask), maskCredentials(text).text);
}

import type { JevErrorCode, ProxyFault } from "../http/jev-error.ts";
import { REFUSALS, TOO_LONG } from "../system-one/read-failure.ts";
import type { JudgeIdentity } from "./judge.ts";

type Words = Partial<Record<JevErrorCode | ProxyFault, string>>;

const UNUSABLE = "The service gave no usable answer.";

const WORDS: Omit<Required<Words>, keyof typeof REFUSALS> = {
  invalid_config:
    "The key, the provider or the base URL cannot be used. A key must be that provider's, and needs https, except on loopback.",
  missing_key: "There is no API key. Give one, or the URL of a local server.",
  invalid_question: "The judge cannot be asked a question of this form.",
  invalid_state: "The judge cannot be sent a state of this form.",
  paused: "The service failed three times in a row, and is left alone for a minute.",
  over_budget: "The token budget is spent. Raise it to go on.",
  connection: "The service could not be reached. Check the network and the URL, or start the local server.",
  timeout: "The service did not answer in time. Check that it is running and that its model is loaded.",
  cancelled: "The request was cancelled.",
  response_too_large: UNUSABLE,
  state_truncated: TOO_LONG,
  not_json: "The answer was not JSON. Check the server's URL.",
  invalid_response: UNUSABLE,
  invalid_answer: "The answer was malformed, or contradicted its own probabilities.",
  refusal: "The model refused this one text, and the next may pass.",
  model_thinks:
    "The model thinks before it answers. Switch thinking off in the server, or serve a model that does not think.",
  proxy_invalid:
    "HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is unusable. Give it an http, https, socks5 or socks5h URL.",
  proxy_failed:
    "The proxy gave no connection. Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY, or add the server to NO_PROXY.",
};

const BY_PROVIDER: Readonly<Record<string, Words>> = {
  none: { invalid_config: 'No judge is named, so nothing was sent. Choose a "provider".' },
  host: {
    invalid_config: "This host cannot lend its model. Choose another provider.",
    authentication: "The host's own login is missing or was refused. Log in again.",
    connection: "The host's model could not be reached.",
    timeout: "The host's model did not answer in time.",
    unknown_model: "The host has no small model to ask.",
    invalid_answer:
      "The host's model replied with no clear option. Choose a stronger one, or another provider.",
  },
  chat: {
    authentication: "The chat server wants a key, or refused it.",
    unsupported: "The chat server gave no log-probabilities. Update it, or choose another provider.",
    not_found: 'Nothing answers chat completions at "baseUrl".',
    bad_request: 'The chat server refused the request. It may need a "model", or lack log-probabilities.',
    invalid_answer:
      "The model did not answer with an option's letter. Serve one that follows instructions without reasoning first.",
  },
};

const KEY_WITHHELD =
  'The server wants a key, and this provider is sent none. For a relay to TypeSafe, set "provider": "typesafe". For a key of its own, use the provider "custom", with its "baseUrl".';

/** The cause of a failure and its remedy, in fixed words. Takes an error's `proxyFault` or `code`; undefined for any other. */
export function explainFailure(
  code: string,
  judge?: Pick<JudgeIdentity, "provider"> & Partial<JudgeIdentity>,
): string | undefined {
  const isKeyless = judge && "keyOwner" in judge && !judge.keyOwner;
  const words: Words = {
    ...WORDS,
    ...REFUSALS,
    ...(isKeyless && { authentication: KEY_WITHHELD }),
    ...BY_PROVIDER[judge?.provider ?? ""],
  };
  return Object.hasOwn(words, code) ? words[code as keyof Words] : undefined;
}

import { invalidConfig } from "../http/jev-error.ts";
import { isLocalServer, providerFor } from "../system-one/providers.ts";
import { askServer } from "../system-one/server.ts";
import {
  type ClientOptions,
  checkOptions,
  type Platform,
  resolveSettings,
  type Settings,
} from "../system-one/settings.ts";
import { CHAT, chatModel } from "./chat-model.ts";
import { hostModel } from "./host-model.ts";
import type { Backend, JudgeSettings, Vote } from "./judge.ts";
import { ownJudge } from "./own-judge.ts";
import { EVERYTHING_TWICE, PURPOSE } from "./prompt.ts";

function serverVote(settings: Settings): Vote {
  const prepare = askServer(settings);
  return async (ballot, call) => prepare(ballot)(call);
}

/** Throws a `JevError` for settings that name no judge. */
export function chooseBackend(settings: JudgeSettings, platform: Platform): Backend {
  const { judge, complete, getKey, purpose = PURPOSE, oneByOne: _, ...rest } = settings;
  const given = rest as ClientOptions;
  checkOptions(given);
  const named = settings.provider;
  const namesServer = named || given.baseUrl;
  // A judge that is named but undefined must not come to mean the default server.
  if (judge || ("judge" in settings && !namesServer && !given.apiKey && !complete))
    return ownJudge(judge as never);
  if (named === "none") throw invalidConfig("No judge is named.");
  if (named === "host" || (complete && !namesServer)) {
    const connect = (): Vote => hostModel(complete, purpose);
    return {
      provider: "host",
      model: given.model,
      hasProbabilities: false,
      layout: EVERYTHING_TWICE,
      connect,
    };
  }

  const isChat = named === "chat";
  const options = isChat
    ? { ...given, provider: CHAT }
    : (!getKey && platform.withEnvironment?.(given)) || given;
  const provider = providerFor(options);
  const keyOwner =
    provider.needsKey || isChat || named === "custom" || options.apiKey ? provider.name : undefined;
  // A key that was set for a hosted service is often still there after a move to a local server.
  const keyOnDemand = given.keyOnDemand ?? isLocalServer(provider);
  // One transport for every key, so that a new key keeps the connections.
  const transport = given.transport ?? platform.createTransport();
  // Kept for as long as the key stays the same, and with it what was learnt of the server.
  let kept: { apiKey: string | undefined; vote: Vote } | undefined;
  return {
    provider: provider.name,
    url: options.baseUrl?.trim() || provider.baseUrl,
    model: options.model?.trim() || provider.model,
    keyOwner,
    layout: isChat
      ? { ...EVERYTHING_TWICE, isOneByOne: true }
      : { isTogether: provider.hasIndependentQuestions },
    async connect() {
      let apiKey: string | undefined;
      try {
        apiKey = (keyOwner && (await getKey?.(keyOwner))) || options.apiKey;
      } catch {
        throw invalidConfig("The key could not be looked up.");
      }
      if (!kept || kept.apiKey !== apiKey) {
        const resolved = resolveSettings({ ...options, apiKey, keyOnDemand }, transport);
        kept = { apiKey, vote: isChat ? chatModel(resolved, purpose) : serverVote(resolved) };
      }
      return kept.vote;
    },
  };
}

import { invalidConfig } from "../http/jev-error.ts";

/** A kind of System One server: its defaults, its limits and how to read its confidence. */
export interface Provider {
  readonly name: string;
  readonly baseUrl?: string;
  /** Sent unless the caller names another. With none, the server picks. */
  readonly model?: string;
  readonly needsKey: boolean;
  /** Whether a question is answered without sight of the others in its request. */
  readonly hasIndependentQuestions: boolean;
  /** Whether the server sorts a choice's labels. They are then sent with numbers that keep their order. */
  readonly sortsLabels?: boolean;
  /** Whether it reads images from a request's `assets`, as TypeSafe does. Otherwise they are refused before sending. */
  readonly takesImages?: boolean;
  /** For a gateway: how its keys begin, and the variable in which its own tools look for one. */
  readonly keyPrefix?: string;
  readonly keyVariable?: string;
  /** What its list of models must be asked, such as `?kind=decision`, to hold the decision models. */
  readonly modelsQuery?: string;
  /**
   * `typesafe` keeps the server's confidence, `other` recomputes it from the probabilities, and `unknown` recomputes
   * it only where it is recognisably one minus the normalised entropy.
   */
  readonly confidenceScale: "typesafe" | "other" | "unknown";
  readonly limits: { readonly questions: number; readonly minOptions: number; readonly maxOptions: number };
}

const HOSTED = {
  needsKey: true,
  hasIndependentQuestions: true,
  confidenceScale: "typesafe",
  limits: { questions: Infinity, minOptions: 1, maxOptions: 255 },
} as const;

// What a local server does with several questions depends on the model that it serves, so assume the worst.
const LOCAL = {
  needsKey: false,
  hasIndependentQuestions: false,
  confidenceScale: "other",
  limits: { questions: 64, minOptions: 2, maxOptions: 26 },
} as const;

/** The name of a preset. More may be added. */
export type ProviderName =
  "typesafe" | "openrouter" | "vercel" | "ollama" | "llama.cpp" | "vllm" | "lm-studio" | "custom";

/** The presets. `custom` stands for any other compatible server. */
export const PROVIDERS: Readonly<Record<ProviderName, Provider>> = {
  typesafe: {
    ...HOSTED,
    name: "typesafe",
    baseUrl: "https://api.typesafe.ai",
    model: "jev-latest",
    takesImages: true,
  },
  openrouter: {
    ...HOSTED,
    name: "openrouter",
    baseUrl: "https://openrouter.ai/api",
    model: "~typesafe/jev-latest",
    modelsQuery: "?output_modalities=decisions",
    keyPrefix: "sk-or-",
    keyVariable: "OPENROUTER_API_KEY",
  },
  vercel: {
    ...HOSTED,
    name: "vercel",
    baseUrl: "https://ai-gateway.vercel.sh/typesafe",
    model: "typesafe-ai/jev",
    keyPrefix: "vck_",
    keyVariable: "AI_GATEWAY_API_KEY",
  },
  ollama: { ...LOCAL, name: "ollama", baseUrl: "http://127.0.0.1:11434", model: "nimble", sortsLabels: true },
  "llama.cpp": {
    ...LOCAL,
    name: "llama.cpp",
    baseUrl: "http://127.0.0.1:8080",
    limits: HOSTED.limits,
    sortsLabels: true,
  },
  vllm: { ...LOCAL, name: "vllm", baseUrl: "http://127.0.0.1:8000" },
  // Its documentation is silent on the order. Numbering the labels keeps it either way.
  "lm-studio": { ...LOCAL, name: "lm-studio", baseUrl: "http://127.0.0.1:1234", sortsLabels: true },
  custom: {
    ...HOSTED,
    name: "custom",
    model: "jev-latest",
    needsKey: false,
    confidenceScale: "unknown",
    takesImages: true,
  },
};

/** The names of the presets, for validating a setting. */
export const PROVIDER_NAMES = Object.keys(PROVIDERS) as readonly ProviderName[];

/** Whether it is a known kind of server that needs no key. */
export const isLocalServer = ({ needsKey, baseUrl }: Provider): boolean => !needsKey && baseUrl !== undefined;

/** Ports 1234, 8000 and 8080 are too common to say anything about the server behind them. */
export function providerAt(url: URL): Provider {
  if (url.port === "11434") return PROVIDERS.ollama;
  const isHere = ({ needsKey, baseUrl = "" }: Provider): boolean =>
    needsKey && new URL(baseUrl).hostname === url.hostname;
  return Object.values(PROVIDERS).find(isHere) ?? PROVIDERS.custom;
}

/** The provider that a client with these options would use. */
export function providerFor({
  provider,
  baseUrl = "",
}: {
  provider?: ProviderName | Provider;
  baseUrl?: string;
}): Provider {
  if (!provider) return URL.canParse(baseUrl) ? providerAt(new URL(baseUrl)) : PROVIDERS.typesafe;
  if (typeof provider !== "string") return provider;
  if (PROVIDER_NAMES.includes(provider)) return PROVIDERS[provider];
  throw invalidConfig(`The provider must be one of ${PROVIDER_NAMES.join(", ")}.`);
}

/** The gateway that issued a key, where its beginning shows that. */
export const issuerOf = (key: string): Provider | undefined =>
  Object.values(PROVIDERS).find(({ keyPrefix }) => keyPrefix && key.startsWith(keyPrefix));

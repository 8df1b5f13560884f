import { providerFor, type Transport } from "@evenhand/jev-client";
import { type Mode, type OptionReader, type Reader, unavailableReader } from "@evenhand/router-core";
import { createBuiltinReader } from "@evenhand/router-core/builtin";
import { checkConfigDir, createDecisionReader } from "@evenhand/router-core/decision";
import { connectJevReader } from "@evenhand/router-core/jev";
import {
  type Completion,
  type CompletionRequest,
  createLanguageModelReader,
} from "@evenhand/router-core/language-model";
import type { Host } from "./host.ts";
import type { Options } from "./options.ts";
import { canMoveRequests, projectVariables } from "./project-environment.ts";
import { runProcess } from "./run-process.ts";

/** The oldest version known to honour `redirect`. Older ones follow a redirect, with the prompt. */
const DIRECT_JEV_FROM = "2.1.358";

export interface OpenedReader {
  readonly reader: Reader;
  /** What leaves the machine, and by which way. */
  readonly disclosure: string;
}

const EXCERPT = "at most 400 characters of each prompt that starts a task and that the rules do not settle";
const LIMITS = "No files or history are sent, and no prompt that looks as if it holds a credential.";

/** The project's settings can change within a session, so they are read for every reading. */
function perReading(host: Host, readerGiven: (fromProject: string[]) => OptionReader): OptionReader {
  return {
    ...readerGiven([]),
    ask: async (request) => readerGiven(await projectVariables(host)).ask(request),
  };
}

function decisionReader(host: Host, mode: "nobodywho" | "jev", configDir?: string): OptionReader {
  return perReading(host, (fromProject) =>
    fromProject.includes("HOME")
      ? unavailableReader(mode, "project_sets_home")
      : createDecisionReader({
          mode,
          configDir,
          caller: "cockpit",
          run: (request) => runProcess(host, fromProject, request),
        }),
  );
}

async function jevThroughDecision(host: Host, given: string | undefined): Promise<OpenedReader> {
  const realPath = (path: string): Promise<string | undefined> =>
    host.stat(path, { resolve: true }).then(
      (stat) => stat.realPath,
      () => undefined,
    );
  const check =
    given &&
    (await checkConfigDir(given, {
      home: await host.home(),
      projectRoot: await host.projectRoot(),
      realPath,
    }));
  const configDir = check && "path" in check ? check.path : undefined;
  const refusal =
    check && "refusal" in check ? ` The option routerConfigDir is not used: ${check.refusal}.` : "";
  const configuration = configDir ? `the configuration in ${configDir}` : "its own configuration and switch";
  return {
    reader: decisionReader(host, "jev", configDir),
    disclosure: `Leaves this machine, to TypeSafe: ${EXCERPT}. ${LIMITS} It goes through \`decision\`, with ${configuration}.${refusal}`,
  };
}

async function directJev(host: Host, options: NonNullable<Options["directJev"]>): Promise<OpenedReader> {
  const { version } = await host.version();
  if (version.localeCompare(DIRECT_JEV_FROM, "en", { numeric: true }) < 0) {
    return {
      reader: unavailableReader("jev", "host_too_old"),
      disclosure: `Nothing is sent: direct Jev needs Claude Code ${DIRECT_JEV_FROM} or later.`,
    };
  }
  const transport: Transport = async ({ url, method, headers, body, timeoutMs }) => {
    // A little past the deadline, so that the client reports a timeout and not a broken connection.
    const response = await host.fetch(url, {
      method,
      headers: { ...headers },
      body,
      timeoutMs: timeoutMs + 50,
      redirect: "manual",
    });
    return { status: response.status, headers: response.headers, body: response.text };
  };
  const direct = connectJevReader({ ...options, transport });
  const url = options.baseUrl ?? (direct.provider === "jev" ? "" : (providerFor(options).baseUrl ?? ""));
  return {
    reader: perReading(host, (fromProject) =>
      fromProject.some(canMoveRequests) ? unavailableReader(direct.provider, "project_sets_network") : direct,
    ),
    disclosure: `Leaves Claude Code, to ${URL.canParse(url) ? new URL(url).origin : "the Jev provider"}: ${EXCERPT}. ${LIMITS}`,
  };
}

async function askHaiku(host: Host, { signal, ...request }: CompletionRequest): Promise<Completion> {
  const reply = await host.complete({ ...request, model: "haiku", maxTokens: 100 }, { signal });
  if (!reply.isAnswered) return { failure: reply.reason === "aborted" ? "timeout" : reply.reason };
  return {
    text: reply.text,
    model: reply.model,
    usage: { inputTokens: reply.usage.input_tokens, outputTokens: reply.usage.output_tokens },
  };
}

export async function openReader(
  host: Host,
  mode: Exclude<Mode, "off">,
  options: Options,
): Promise<OpenedReader> {
  switch (mode) {
    case "builtin": {
      // Decoding in a loop would take ten times as long on a host without a JIT.
      const bytes = (Uint8Array as unknown as { fromBase64(text: string): Uint8Array }).fromBase64(
        (await host.readWeights()).base64,
      );
      return { reader: createBuiltinReader(bytes), disclosure: "Nothing leaves this machine." };
    }
    case "nobodywho":
      return {
        reader: decisionReader(host, mode),
        disclosure: `Nothing leaves this machine. The local \`decision\` program gets ${EXCERPT}.`,
      };
    case "haiku":
      return {
        reader: createLanguageModelReader({
          provider: "haiku",
          complete: (request) => askHaiku(host, request),
        }),
        disclosure: `Leaves this machine, to Haiku on your own login, in two small requests: ${EXCERPT}. ${LIMITS}`,
      };
    case "jev":
      return options.directJev
        ? directJev(host, options.directJev)
        : jevThroughDecision(host, options.routerConfigDir);
  }
}

/** A question as a model was shown it. */
export interface ShownQuestion {
  /** The key of its answer. A chat server is shown none. */
  readonly id: string;
  readonly instructions: string;
  /** In the order shown. */
  readonly labels: readonly string[];
}

/** Picks a label, as a scripted model. */
export type PickLabel = (question: ShownQuestion) => string | undefined;

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const OPTION = new RegExp(String.raw`(\w+|${STRING})(?: \(${STRING}\))?`, "g");

function labelsIn(options: string): string[] {
  return Array.from(options.matchAll(OPTION), ([, label = ""]) =>
    label[0] === '"' ? JSON.parse(label) : label,
  );
}

/** The text with which a host's model answers a prompt of the provider `host`. */
export function answerHostPrompt(prompt: string, pick: PickLabel): string {
  const lines = prompt.matchAll(new RegExp(String.raw`^(\w+): (${STRING}) Options: (.*)\.$`, "gm"));
  const answers = Array.from(lines, ([, id = "", instructions = "", options = ""]) => [
    id,
    pick({ id, instructions: JSON.parse(instructions), labels: labelsIn(options) }),
  ]);
  return JSON.stringify(Object.fromEntries(answers));
}

/** The body with which an OpenAI-compatible server answers a request of the provider `chat`. */
export function answerChatRequest(body: string, pick: PickLabel, probability = 0.9): string {
  const { model = "scripted-chat", messages } = JSON.parse(body);
  const prompt: string = messages.at(-1).content;
  const lines = Array.from(prompt.matchAll(/^([A-Z])\. (.*)$/gm));
  const labels = lines.map(([, , option = ""]) => labelsIn(option)[0] ?? "");
  const instructions = JSON.parse(/^Question: (.*)$/m.exec(prompt)?.[1] ?? '""');
  const picked = pick({ id: "", instructions, labels });
  const top = lines.map(([, token], index) => ({
    token,
    logprob: Math.log(labels[index] === picked ? probability : (1 - probability) / (labels.length - 1)),
  }));
  return JSON.stringify({
    model,
    choices: [{ logprobs: { content: [{ top_logprobs: top }] } }],
    usage: {
      prompt_tokens: Math.max(100, Math.ceil(new TextEncoder().encode(prompt).length / 4)),
      completion_tokens: 1,
    },
  });
}

import { serve } from "../support/sandbox.ts";

function stream(response, model, calls, text, contextTokens = 10) {
  const blocks =
    calls.length > 0
      ? calls.map(([name, input]) => [
          { type: "tool_use", id: `toolu_${crypto.randomUUID().replaceAll("-", "")}`, name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(input) },
        ])
      : [
          [
            { type: "text", text: "" },
            { type: "text_delta", text },
          ],
        ];
  const usage = { input_tokens: contextTokens, output_tokens: 5 };
  const events = [
    {
      type: "message_start",
      message: { id: `msg_${crypto.randomUUID()}`, role: "assistant", model, content: [], usage },
    },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
  response
    .writeHead(200, { "content-type": "text/event-stream" })
    .end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

const callsOf = (step = []) => (typeof step === "function" ? step() : step);

/**
 * A scripted Messages API. A step is the tool calls of one message of the main agent, or a function
 * that gives them; with none left it says "done".
 * `complete` answers a plugin's own model calls. A subagent takes `subagentSteps`, then `subagent`'s text or HTTP status.
 */
export async function startModel(sandbox) {
  const model = {
    steps: [],
    subagentSteps: [],
    answer: "done",
    contextTokens: 10,
    requests: [],
    subagentRequests: [],
    completions: [],
    complete: () => "",
    subagent: () => "It passes.",
  };
  model.url = await serve(sandbox, async ({ url, method }, bytes, response) => {
    if (method !== "POST" || !/^\/v1\/messages(?:\?|$)/.test(url)) return response.writeHead(404).end();
    const body = JSON.parse(bytes.toString());
    if (!body.stream) {
      model.completions.push(body);
      await model.beforeJudging?.(JSON.stringify(body.messages));
      const content = [{ type: "text", text: await model.complete(body) }];
      const reply = {
        id: "msg_1",
        type: "message",
        role: "assistant",
        model: body.model,
        content,
        stop_reason: "end_turn",
        usage: { input_tokens: 300, output_tokens: 30 },
      };
      return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
    }
    if (!body.tools?.length) return stream(response, body.model, [], "aside");
    if (JSON.stringify(body.messages[0]).includes(SUBAGENT_PROMPT)) {
      model.subagentRequests.push(body);
      if (model.subagentSteps.length > 0)
        return stream(response, body.model, await callsOf(model.subagentSteps.shift()));
      const answer = await model.subagent();
      return typeof answer === "number"
        ? response.writeHead(answer).end("{}")
        : stream(response, body.model, [], answer);
    }
    model.requests.push({ ...body, receivedAt: performance.now() });
    stream(response, body.model, await callsOf(model.steps.shift()), model.answer, model.contextTokens);
  });
  return model;
}

const SUBAGENT_PROMPT = "A subagent's errand.";
export const agent = (subagent_type, more) => [
  "Agent",
  { description: "An errand", prompt: SUBAGENT_PROMPT, subagent_type, run_in_background: false, ...more },
];

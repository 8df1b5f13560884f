import type { Gate } from "@evenhand/gate-policy";
import type { Context, Omp } from "../host/omp.ts";

type Within = <Result>(ctx: Context, work: () => Promise<Result>) => Promise<Result>;

/** Gives the function that offers the model the judge tool, or takes it back. */
export function judgeToolOf(
  omp: Omp,
  { judgeTool, judge }: Gate,
  within: Within,
): (isWanted: boolean) => Promise<void> {
  /** Undefined until the tool has been registered. */
  let isOffered: boolean | undefined;
  return async (isWanted) => {
    if (isWanted === (isOffered ?? false)) return;
    const isRegistered = isOffered !== undefined;
    isOffered = isWanted;
    const others = omp.getActiveTools().filter((name) => name !== judgeTool.name);
    if (isRegistered) return omp.setActiveTools(isWanted ? [...others, judgeTool.name] : others);
    omp.registerTool({
      ...judgeTool,
      label: "Jev Judgment",
      // Otherwise OMP offers the tool only through `write`.
      loadMode: "essential",
      approval: "read",
      async execute(id, input, signal, _onUpdate, ctx) {
        const { text, receipt = {}, isError } = await within(ctx, () => judge(input, { id, signal }));
        return { content: [{ type: "text", text }], details: receipt, isError };
      },
    });
  };
}

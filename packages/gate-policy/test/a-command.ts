import { aGate } from "./a-gate.ts";

export async function aCommand(settings = {}, morePorts = {}, options = undefined) {
  const made = await aGate(settings, options, morePorts);
  const { gate, world, receipts } = made;
  const configFile = {
    path: "settings.json",
    readText: () => world.text,
    save(text, expected) {
      if (expected !== world.text) throw new Error("the config changed");
      world.text = text;
    },
  };
  const ports = { configFile, storedReceipts: () => receipts };
  return { ...made, run: (args, last) => gate.runCommand(args, { ...ports, ...last }) };
}

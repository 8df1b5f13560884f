import { bool, bothOrders, choice, createJevClient, score } from "@evenhand/jev-client";

const jev = createJevClient({ timeoutMs: 3000 }); // the key comes from TYPESAFE_API_KEY
const { answers } = await jev.ask({
  state: { ticket: "The export button does nothing." },
  questions: {
    kind: bothOrders(choice("What is `ticket`?", ["bug", "feature"])),
    risk: score("How risky is the fix?", ["low", "high"]),
    done: bool("Is it resolved?"),
  },
});
const kind: "bug" | "feature" = answers.kind.choice;
console.log(kind, answers.kind.agrees, answers.risk.score, answers.done.probability);

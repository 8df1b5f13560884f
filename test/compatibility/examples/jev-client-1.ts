import { bool, createJevClient, isJevError } from "@evenhand/jev-client";
import { startJevServer } from "@evenhand/jev-client/testing";

const server = await startJevServer();
server.enqueue({ answers: { done: 0.25 } }, { status: 402 });
const jev = createJevClient({ baseUrl: server.url, apiKey: "test" });
const ask = () => jev.ask({ state: "A ticket", questions: { done: bool("Is it done?") } });
console.log((await ask()).answers.done.probability); // → 0.25
console.log(await ask().catch((error) => isJevError(error) && error.code)); // → billing
await server.close();

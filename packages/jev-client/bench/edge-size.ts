// The size of a minified bundle for a runtime without Node, by what it imports: node bench/edge-size.ts
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const QUESTIONS = "bool, bothOrders, choice, score, isJevError";
for (const names of [`{ createJevClient, ${QUESTIONS} }`, `{ openJudge, ${QUESTIONS} }`, "*"]) {
  const stdin = { contents: `export ${names} from "../dist/index.js"`, resolveDir: import.meta.dirname };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "neutral",
    write: false,
  });
  const bytes = outputFiles[0]?.contents ?? "";
  console.log(
    `${names}: ${(bytes.length / 1000).toFixed(1)} kB, ${(gzipSync(bytes).length / 1000).toFixed(1)} kB gzipped`,
  );
}

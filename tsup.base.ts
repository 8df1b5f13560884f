import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Plugin } from "esbuild";
import type { Options } from "tsup";

/** What npm users import. Declarations come from `tsc`: tsup cannot emit them under TypeScript 7. */
export const library = (entry: Record<string, string>): Options => ({
  entry,
  format: "esm",
  target: "es2023",
  removeNodeProtocol: false,
  clean: true,
});

/** A bundle copies other people's code, so it carries their licences. */
const keepLicences: Plugin = {
  name: "keep-licences",
  setup(build) {
    build.initialOptions.metafile = true;
    build.onEnd(({ metafile, outputFiles }) => {
      const inputs = Object.keys(metafile?.inputs ?? {});
      const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
      const notices = [...new Set(folders)].map((folder) => {
        const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? "package.json";
        return `# ${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim()}\n`;
      });
      const text = [...new Set(notices)].sort().join("\n");
      outputFiles?.push({
        path: resolve("bundle/LICENSES.txt"),
        text,
        contents: Buffer.from(text),
        hash: "",
      });
    });
  },
};

const RE_EXPORT = /^export (?:type )?\{([^}]*)\} from "[^"]+";$/gm;

/** The source of a sibling package's entry, which its `exports` mirrors. */
function sourceOf(specifier: string, platform = "node"): string {
  const [, name = "", ...subpath] = specifier.split("/");
  const { exports } = JSON.parse(readFileSync(resolve("..", name, "package.json"), "utf8"));
  const entry = exports[[".", ...subpath].join("/")];
  if (!entry?.types) throw new Error(`${specifier} is not an entry of its package.`);
  const built: string = entry[platform] ?? entry.types;
  return resolve("..", name, built.replace("dist/", "src/").replace(/\.(?:d\.ts|js)$/, ".ts"));
}

/** The lines of an index that an importer may need. Undefined if it is no plain index, or is imported whole. */
function linesFor(importer: string, index: string): string | undefined {
  const isPlain = !/^(?:import|export)\b/m.test(index.replace(RE_EXPORT, ""));
  if (!isPlain || /(?:\*(?: as \w+)? from |import\()"@evenhand/.test(importer)) return undefined;
  const words = new Set(importer.match(/\w+/g));
  return Array.from(index.matchAll(RE_EXPORT))
    .flatMap(([line, names = ""]) => (names.match(/\w+/g)?.some((name) => words.has(name)) ? [line] : []))
    .join("\n");
}

/**
 * Takes a sibling package from its source, file by file. esbuild puts all that an index reaches into the chunks of
 * whoever imports it, so that one helper from the ledger would load zod. Each importer gets its own short index.
 */
const siblingsFromSource: Plugin = {
  name: "siblings-from-source",
  setup(build) {
    build.onResolve({ filter: /^@evenhand\// }, ({ path, importer, kind }) => {
      const source = sourceOf(path, build.initialOptions.platform);
      const contents = linesFor(readFileSync(importer, "utf8"), readFileSync(source, "utf8"));
      if (contents === undefined) return build.resolve(source, { kind, resolveDir: dirname(source) });
      const pluginData = { contents, loader: "ts", resolveDir: dirname(source) };
      return {
        namespace: "index",
        path: `${path} for ${relative(".", importer)}`,
        pluginData,
        sideEffects: false,
      };
    });
    build.onLoad({ filter: /./, namespace: "index" }, ({ pluginData }) => pluginData);
  },
};

/** All but zod, whose index loads every locale: that costs more than all the rest of a start. */
const thirdPartiesStayOut: Plugin = {
  name: "third-parties-stay-out",
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, ({ kind, path }) =>
      kind === "entry-point" || path.startsWith("zod") ? undefined : { external: true, sideEffects: false },
    );
  },
};

/**
 * Keeps all that `file` imports in one chunk. esbuild makes a chunk for each set of lazy modules that share code, and
 * Node spends about 1 ms on each. So every lazy module re-exports `file`, which must itself be imported statically.
 */
export const inOneChunk = (file: string): Plugin => ({
  name: "in-one-chunk",
  setup(build) {
    const lazy = new Set<string>();
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind === "dynamic-import") lazy.add(resolve(resolveDir, path));
      return undefined;
    });
    build.onLoad({ filter: /\.ts$/, namespace: "file" }, ({ path }) => {
      if (!lazy.has(path)) return undefined;
      const contents = `${readFileSync(path, "utf8")}export * from ${JSON.stringify(resolve(file))};`;
      return { contents, loader: "ts" };
    });
  },
});

const committed = (entry: Record<string, string>, ...plugins: Plugin[]): Options => ({
  ...library(entry),
  outDir: "bundle",
  noExternal: [/./],
  // Less to commit and to parse, with the names kept for stack traces.
  minifySyntax: true,
  esbuildPlugins: [siblingsFromSource, keepLicences, ...plugins],
  banner: { js: "// @generated by `pnpm compile`. Do not edit." },
});

/**
 * Our own code, committed because neither host nor a git install builds anything. What it imports from others must
 * be pinned in `dependencies`, in its package and at the root.
 */
export const bundle = (entry: Record<string, string>, ...plugins: Plugin[]): Options =>
  committed(entry, thirdPartiesStayOut, ...plugins);

/** A bundle with all its third-party code in it, for a host that refuses bare imports. */
export const selfContainedBundle = (entry: Record<string, string>): Options => committed(entry);

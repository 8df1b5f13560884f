import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, serve } from "./sandbox.ts";

/** A bare repository with one commit: the files that git tracks here, as they now are. */
export function snapshotRepository(folder) {
  const gitDir = join(folder, "evenhand.git");
  const git = (args, input) =>
    execFileSync("git", ["--git-dir", gitDir, "--work-tree", ROOT, ...args], { cwd: ROOT, input });
  execFileSync("git", ["init", "--quiet", "--bare", "--initial-branch=main", gitDir]);
  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
  });
  git(["update-index", "--add", "--remove", "-z", "--stdin"], files);
  git(["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Snapshot"]);
  return gitDir;
}

/** The git URL of this repository, served on loopback. */
export async function serveRepository(sandbox) {
  snapshotRepository(join(sandbox.root, "git/owner"));
  const origin = await serve(sandbox, ({ url, method, headers }, body, response) => {
    const [path, query = ""] = url.split("?");
    const env = {
      PATH: sandbox.env.PATH,
      GIT_PROJECT_ROOT: join(sandbox.root, "git"),
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: headers["git-protocol"],
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: method,
      CONTENT_TYPE: headers["content-type"],
      HTTP_CONTENT_ENCODING: headers["content-encoding"],
    };
    const { stdout } = spawnSync("git", ["http-backend"], { env, input: body, maxBuffer: 2 ** 28 });
    const split = stdout.indexOf("\r\n\r\n");
    const head = Object.fromEntries(
      stdout
        .subarray(0, split)
        .toString()
        .split("\r\n")
        .map((line) => line.split(": ")),
    );
    response.writeHead(Number.parseInt(head.Status ?? "200", 10), head).end(stdout.subarray(split + 4));
  });
  return `${origin}/owner/evenhand.git`;
}

/** The path of a package's tarball, as it would be published. */
export function pack(name, folder) {
  const destination = join(folder, `packed-${name}`);
  mkdirSync(destination, { recursive: true });
  execFileSync("pnpm", ["pack", "--pack-destination", destination], { cwd: join(ROOT, "packages", name) });
  return join(destination, readdirSync(destination)[0]);
}

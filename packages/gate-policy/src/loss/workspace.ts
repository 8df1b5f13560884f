/** What a path leads to. Only `isLink` is about the path itself. */
export interface FileFacts {
  readonly kind: "file" | "dir" | "other";
  readonly size: number;
  readonly mtimeMs: number;
  readonly isLink: boolean;
  /** With every link followed. Absent for a link that leads nowhere. */
  readonly realPath?: string | undefined;
}

/** The agent's disk. The gate only reads it. `nodeWorkspace`, at `@evenhand/gate-policy/node`, makes one. */
export interface Workspace {
  /** Absolute paths. Read once a turn. */
  folders(): Promise<{ project: string; home?: string | undefined; temp?: string | undefined }>;
  /** Where the agent's next shell command starts. */
  cwd(): Promise<string>;
  /** Runs `git`, with no shell. `env` adds to the environment. A failing exit resolves. */
  run(
    argv: readonly string[],
    options: { cwd: string; env: Record<string, string>; timeoutMs: number },
  ): Promise<{ exitCode: number; stdout: string; isStdoutTruncated?: boolean }>;
  /** Rejects for a missing path, with `ENOENT` or `ENOTDIR` in the message. */
  stat(path: string): Promise<FileFacts>;
  /** A link is `other`. */
  list(path: string): Promise<readonly { name: string; kind: FileFacts["kind"] }[]>;
  read(path: string): Promise<string>;
}

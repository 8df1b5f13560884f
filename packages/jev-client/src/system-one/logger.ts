/** Where the client reports on its requests. `console` is one. It is given single lines, and never a header or a body. */
export interface Logger {
  /** Each request as it goes out. */
  debug?(line: string): void;
  /** Each response. */
  info?(line: string): void;
  /** Each retry, and each call that fails on the way. */
  warn?(line: string): void;
}

export type Log = (level: keyof Logger, line: string) => void;

/** Shorter values are ordinary words. */
const MIN_SECRET_LENGTH = 5;

export function logTo(logger: Logger, credentials: readonly string[]): Log {
  // Some gateways take their key in the URL's path as well.
  const secrets = credentials.filter(({ length }) => length >= MIN_SECRET_LENGTH);
  return (level, line) => {
    try {
      logger[level]?.(
        `jev-client: ${secrets.reduce((text, secret) => text.replaceAll(secret, "[secret]"), line)}`,
      );
    } catch {
      // A broken logger must not cost an answer that may have been paid for.
    }
  };
}

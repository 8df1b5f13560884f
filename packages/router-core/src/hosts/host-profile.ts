/** What one of a host's tools does. The gate's profiles use the same shape, so one object can serve both. */
export interface ToolUse {
  readonly does: "read" | "edit" | "shell" | "plan" | "delegate" | "other";
  /** The input field that holds the shell command. */
  readonly command?: string;
  /** The input fields that hold paths. */
  readonly paths?: readonly string[];
}

/** The marks by which a tool's own text is told from the person's. Each is the source of a regular expression. */
export interface Wrappers {
  /** Names of the tags around injected text. */
  readonly injected?: readonly string[];
  /** Names of the tags around what the person pasted. */
  readonly pasted?: readonly string[];
  /** Headings after which the person's words begin, in a message that opens with an editor's context. */
  readonly requestHeadings?: readonly string[];
  /** Names of the host's own slash commands, whose arguments may read like a sentence. */
  readonly commandNames?: readonly string[];
  /** Names of the tags with which a command begins. */
  readonly commands?: readonly string[];
  /** Openings of messages that are written in the person's place, without a tag. */
  readonly openings?: readonly string[];
}

/** The names that the router uses when it speaks. */
export interface HostWording {
  /** Every line to the agent starts with `<product> router:`. */
  readonly product: string;
  /** The router's own command, as the person types it. */
  readonly command: string;
  /** The gate's command, where the same plugin has a gate. */
  readonly gateCommand?: string;
  /** Who locates code, as in "consider having … locate the code first". */
  readonly scout: string;
  /** Who does a part of the work, as in "consider giving each to …". */
  readonly worker: string;
  /** Who reviews, as in "consult …". */
  readonly architect: string;
  /** How a refused consultation begins. Default `<product> did not admit the architect`. */
  readonly refusal?: string;
  /** What the person asks for to get a review. The rules know these two names. */
  readonly adviser: "Opus" | "the architect";
  /** The host's small model, which the `haiku` mode asks. */
  readonly smallModel: string;
  /** The architect's model, as in "… is already the main model". Default `Opus`. */
  readonly strongModel?: string;
  /** What is shown and typed in place of the names of routes, reasons and modes, such as `opus`. */
  readonly names?: Readonly<Record<string, string>>;
  /** What the person types to empty the context. */
  readonly startFresh?: string;
  /** What accepting an offer of effort gives, as in "the person accepted …". Default `more effort`. */
  readonly moreEffort?: string;
  /** Where the start mode is set, as in "set startMode to builtin …". */
  readonly settings: string;
  /** Remedies for the failure codes that the adapter's ports give, in place of the general ones. */
  readonly remedies?: Readonly<Record<string, string>>;
}

/** All that the router knows of a host, as plain data. */
export interface HostProfile {
  readonly name: string;
  /** By name. The router ignores a tool that is not listed. */
  readonly tools: Readonly<Record<string, ToolUse>>;
  readonly router: HostWording;
  /** Whether a turn keeps the effort of its first request. By default, each request can have another. */
  readonly fixesEffortPerTurn?: boolean;
  /** The wrappers of the hosts that this package knows always apply; these are added. */
  readonly wrappers?: Wrappers;
}

/** What a host shows in place of one of the router's own words. Records keep the router's. */
export const nameIn = (host: HostWording | undefined, word: string): string => host?.names?.[word] ?? word;

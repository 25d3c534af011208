import { type Config, openWarehouse, resolveConfig, type Warehouse } from "../index.js";
import type { LogFormat } from "./print/log-line.js";
import { Reporter } from "./print/reporter.js";

export interface CommonOptions {
  config?: string;
  json?: boolean;
}

/** What one run of a command works with. Each part is opened on first use. */
export class Invocation {
  readonly reporter: Reporter;
  readonly options: CommonOptions;
  #config: Promise<Config> | undefined;
  #warehouse: Warehouse | undefined;
  #stopListening: (() => void) | undefined;

  constructor(options: CommonOptions, logFormat: LogFormat) {
    this.reporter = new Reporter(process.stderr, { format: logFormat });
    this.options = options;
  }

  config(): Promise<Config> {
    this.#config ??= resolveConfig(this.options.config);
    return this.#config;
  }

  async warehouse(): Promise<Warehouse> {
    const config = await this.config();
    this.#warehouse ??= await openWarehouse({
      config,
      env: process.env,
      onEvent: (event) => this.reporter.hear(event),
    });
    return this.#warehouse;
  }

  /** Aborts on the first SIGINT or SIGTERM, so that the command can finish what it holds. A second one kills. */
  stopSignal(): AbortSignal {
    const controller = new AbortController();
    const stop = (): void => {
      this.#stopListening?.();
      this.reporter.hear({
        type: "log",
        level: "info",
        message: "Stopping once what is in flight is stored. Again to kill.",
      });
      controller.abort();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
    this.#stopListening = () => void process.off("SIGINT", stop).off("SIGTERM", stop);
    return controller.signal;
  }

  async close(): Promise<void> {
    this.#stopListening?.();
    this.reporter.clear();
    await this.#warehouse?.close();
  }
}

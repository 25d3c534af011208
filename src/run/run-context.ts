import type { Config } from "../config/config.js";
import type { Alerts } from "../health/alerts/alerts.js";
import type { Workshop } from "../observe/type-source.js";

export type Environment = Record<string, string | undefined>;

/** What an open warehouse lends to a run. */
export interface RunContext extends Workshop {
  config: Config;
  env: Environment;
  alerts: Alerts;
}

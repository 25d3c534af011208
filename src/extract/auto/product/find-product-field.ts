import type { Scope, Target } from "../../evaluate-rule.js";
import type { Found } from "../../found.js";

export function findProductField(_scope: Scope, _target: Target): Found | undefined {
  return undefined;
}

import { hash, timingSafeEqual } from "node:crypto";

export function hasBearerToken(authorization: string | undefined, token: string): boolean {
  return isSameSecret(/^bearer +(.+)$/i.exec(authorization ?? "")?.[1], token);
}

/** Hashes are compared, so the time taken tells neither the secret's length nor how much of it was right. */
export function isSameSecret(given: string | undefined, secret: string): boolean {
  return given !== undefined && timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", secret, "buffer"));
}

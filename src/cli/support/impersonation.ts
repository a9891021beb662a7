/** What `--as`, which takes an id or an email, means to `initEnv`. */
export function impersonation(user: string | undefined): { impersonateEmail?: string; impersonateUserId?: string } {
  return user?.includes("@") ? { impersonateEmail: user } : { impersonateUserId: user };
}

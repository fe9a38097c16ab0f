import { type FormEvent, useEffect } from "react";
import { api, t, useApi, useLatest, usePageTitle } from "../../lib";
import { Avatar, Button, ErrorNotice, Field, useAction, VERBATIM } from "../../ui";
import { codeIn, useLink } from "./link";
import "./access.css";

async function signIn(proof: { code: string } | { password: string }) {
  try {
    await api.post("login", proof);
  } finally {
    useLink.setState({ code: undefined });
  }
  location.reload();
}

export default function SignIn() {
  usePageTitle(t("Sign in"));
  const ways = useApi<{ password: boolean; program: string }>("login");
  const { code } = useLink();
  const { run, busy, error } = useAction(signIn, { inline: true });
  const latest = useLatest(run);
  const password = ways.data?.password;

  // A messenger may run the page out of sight for a preview, which must not spend the link.
  useEffect(() => {
    if (code && !document.hidden && document.hasFocus()) void latest.current({ code });
  }, [code, latest]);

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget).get("secret") ?? "");
    const link = code ?? codeIn(typed);
    void run(password && !link ? { password: typed } : { code: link ?? typed.trim() });
  }

  return (
    <form className="access-sign-in glass stack" onSubmit={submit}>
      <Avatar size={52} />
      <h1>{t("Sign in to Hermes UI")}</h1>
      {ways.data && !code && (
        <Field label={password ? t("Password") : t("One-time link")}>
          <input
            name="secret"
            required
            {...(password
              ? { type: "password", autoComplete: "current-password", autoFocus: true }
              : { ...VERBATIM, placeholder: t("Paste it here") })}
          />
        </Field>
      )}
      <ErrorNotice error={error ?? ways.error} />
      {(ways.data || code) && (
        <Button type="submit" variant="primary" busy={busy}>
          {t("Sign in")}
        </Button>
      )}
      {ways.data && !code && (
        <p className="muted small">
          {t(
            "For a link or a QR code, open Settings > Remote Access on a signed-in device, or run this on the server:",
          )}
          <code>{`${ways.data.program} pair`}</code>
        </p>
      )}
    </form>
  );
}

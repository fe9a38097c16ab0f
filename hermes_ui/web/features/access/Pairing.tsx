import { useEffect, useState } from "react";
import { api, formatDuration, serverNow, t, useApi, useLatest, useNow } from "../../lib";
import { Button, CopyButton, Dialog, ErrorNotice, Notice, toast, useAction } from "../../ui";

interface Link {
  id: string;
  url: string;
  seconds: number;
  qr: string[];
}

function Code({ link, renew, localOnly }: { link: Link & { made: number }; renew: () => void; localOnly: boolean }) {
  const left = Math.min(link.seconds, Math.round(link.made + link.seconds - useNow()));
  if (left <= 0) {
    return <Notice actions={<Button onClick={renew}>{t("New code")}</Button>}>{t("This code has expired.")}</Notice>;
  }
  const runs = link.qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  return (
    <>
      {!localOnly && runs.length > 0 && (
        <svg
          className="access-qr"
          role="img"
          aria-label={t("QR code")}
          viewBox={`0 0 ${link.qr.length} ${link.qr.length}`}
        >
          <path d={runs.join("")} />
        </svg>
      )}
      <p className="muted">
        {!localOnly && t("Scan it with your phone's camera, or open the link there.")}{" "}
        {t("It signs in one device, within {time}.", { time: formatDuration(left) })}
      </p>
      <div className="access-copy">
        <code>{link.url}</code>
        <CopyButton text={link.url} label={t("Copy link")} />
      </div>
    </>
  );
}

/** Shows a new one-time link, and closes when a device has used it. */
export function Pairing({ localOnly, onClose }: { localOnly: boolean; onClose: () => void }) {
  const [link, setLink] = useState<Link & { made: number }>();
  const make = useAction(async () => setLink({ ...(await api.post<Link>("access/links")), made: serverNow() }), {
    inline: true,
  });
  const latest = useLatest({ make, onClose });
  useEffect(() => void latest.current.make.run(), [latest]);

  const devices = useApi<{ devices: { id: string; name: string }[] }>("devices").data?.devices;
  const name = devices?.find(({ id }) => id === link?.id)?.name;
  useEffect(() => {
    if (!name) return;
    toast(t("{name} is signed in.", { name }));
    latest.current.onClose();
  }, [name, latest]);

  return (
    <Dialog title={t("Add a device")} onClose={onClose}>
      <div className="stack">
        {localOnly && (
          <Notice tone="warn">
            {t("This link opens on this machine only. For a phone, set up Tailscale or an address first.")}
          </Notice>
        )}
        <ErrorNotice error={make.error} />
        {link && <Code link={link} renew={make.run} localOnly={localOnly} />}
      </div>
    </Dialog>
  );
}

import { Download, FileText, FileX } from "lucide-react";
import { useEffect, useState } from "react";
import { type ApiError, api, emit, formatBytes, t, withQuery } from "../../lib";
import { Button, IconButton } from "../Button";
import { attempt } from "../toast";
import { Zoom } from "./Zoom";

const IMAGE = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;
const AUDIO = /\.(mp3|wav|ogg|oga|opus|m4a|aac|flac)$/i;
const VIDEO = /\.(mp4|m4v|webm|mov|ogv|mkv)$/i;

interface Props {
  path: string;
  name?: string;
  size?: number;
}

/** A file on the server: a picture or a player where the browser can show it, and a card otherwise. */
export const Media = (props: Props) => <FileView key={props.path} {...props} />;

function FileView({ path, name = path.split(/[\\/]/).pop() ?? path, size }: Props) {
  const [failed, setFailed] = useState(false);
  const content = withQuery("files/content", { path });
  const shared = { src: api.url(content), onError: () => setFailed(true) };
  const Player = AUDIO.test(path) ? "audio" : VIDEO.test(path) ? "video" : null;
  const shown =
    !failed &&
    (Player ? (
      <Player controls playsInline preload="metadata" aria-label={name} {...shared} />
    ) : (
      IMAGE.test(path) && <Zoom name={name} loading="lazy" {...shared} />
    ));

  // A picture or a player finds out by itself whether the file is there; a card has to ask.
  const [found, setFound] = useState<{ size?: number; refusal?: ApiError }>({});
  const ask = !shown && !found.refusal;
  useEffect(() => {
    if (!ask) return;
    // Chromium's cache would refuse the range of an empty file by itself.
    api.request(content, { headers: { Range: "bytes=0-0" }, cache: "no-store" }).then(
      ({ headers, body }) => {
        const whole = headers.get("Content-Range")?.split("/")[1] ?? headers.get("Content-Length");
        setFound({ size: whole ? Number(whole) : undefined });
        void body?.cancel();
      },
      (refusal: ApiError) => setFound({ refusal }),
    );
  }, [ask, content]);

  const { refusal, size: bytes = size } = found;
  const open = () => emit("artifact.open", { path });
  const outside = refusal?.code === "outside";
  const reason = outside ? t("{path} is outside your spaces.", { path }) : refusal?.message;
  async function allow() {
    await api.post("files/allow", { path });
    setFound({});
    setFailed(false);
  }
  return (
    <span className="media">
      {shown}
      <span className="media-bar">
        {!shown && (refusal ? <FileX size={22} /> : <FileText size={22} />)}
        <span className="grow">
          <button type="button" className="media-name truncate" title={path} onClick={open}>
            {name}
          </button>
          {!shown && (reason ?? (bytes !== undefined && formatBytes(bytes)))}
        </span>
        {outside && (
          <Button small onClick={() => attempt(allow)}>
            {t("Allow")}
          </Button>
        )}
        {!refusal && (
          <IconButton small icon={Download} label={t("Download {name}", { name })} href={shared.src} download={name} />
        )}
      </span>
    </span>
  );
}

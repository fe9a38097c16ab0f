import { Code, Download } from "lucide-react";
import { useEffect, useState } from "react";
import { errorText, loadVendor, t, themeColor, useTheme } from "../../lib";
import type { Drawing } from "../../vendor/mermaid";
import { CopyButton, IconButton } from "../Button";
import { Spinner } from "../Status";
import { Zoom } from "./Zoom";

const NAME = "diagram.svg";

/** A Mermaid diagram. One that cannot be drawn shows its source and the reason. */
export function Diagram({ source }: { source: string }) {
  const theme = useTheme();
  const [{ drawing, fault }, setResult] = useState<{ drawing?: Drawing; fault?: string }>({});
  const [plain, setPlain] = useState(false);
  useEffect(() => {
    let current = true;
    loadVendor<typeof import("../../vendor/mermaid")>("mermaid")
      .then(({ draw }) => draw(source, theme !== "dawn", themeColor))
      .then(
        (drawing) => current && setResult({ drawing }),
        (error) => current && setResult({ fault: errorText(error).split("\n")[0] }),
      );
    return () => {
      current = false;
    };
  }, [source, theme]);

  return (
    <figure className="diagram">
      <figcaption className="media-bar">
        <span className="grow">{fault ? t("This diagram cannot be drawn. {fault}", { fault }) : t("Diagram")}</span>
        {!drawing && !fault && <Spinner />}
        {drawing && (
          <>
            <IconButton small icon={Code} label={t("Source")} pressed={plain} onClick={() => setPlain(!plain)} />
            <IconButton small icon={Download} label={t("Download")} href={drawing.address} download={NAME} />
          </>
        )}
        <CopyButton small text={source} />
      </figcaption>
      {drawing && !plain ? (
        <Zoom name={NAME} alt={t("Diagram")} src={drawing.address} width={drawing.width} height={drawing.height} />
      ) : (
        <pre dir="ltr">{source}</pre>
      )}
    </figure>
  );
}

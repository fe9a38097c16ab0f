import { ZoomIn, ZoomOut } from "lucide-react";
import { type CSSProperties, useEffect, useRef, useState } from "react";
import { errorText, loadVendor, plural, t, useDebounced } from "../../lib";
import type { PDFDocumentProxy } from "../../vendor/pdf";
import { IconButton } from "../Button";
import { ErrorNotice, Loading } from "../Notice";

type Library = typeof import("../../vendor/pdf");

/** Phones refuse a canvas much larger than this. */
const MAX_PIXELS_WIDE = 3000;

interface Opened {
  library: Library;
  pdf: PDFDocumentProxy;
  /** Of the first page: it stands for the others until they are drawn. */
  ratio: number;
}

/** Drawn only while it is near the view, so that a long document costs no more than a short one. */
function Page({ library, pdf, ratio, number }: Opened & { number: number }) {
  const ref = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  const [measured, setMeasured] = useState(0);
  const width = useDebounced(measured, 60);

  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const options = { root: element.parentElement, rootMargin: "100%" };
    const sight = new IntersectionObserver((seen) => setNear(Boolean(seen.at(-1)?.isIntersecting)), options);
    const size = new ResizeObserver(() => setMeasured(element.clientWidth));
    sight.observe(element);
    if (near) size.observe(element);
    return () => {
      sight.disconnect();
      size.disconnect();
    };
  }, [near]);

  useEffect(() => {
    const element = ref.current;
    if (!element || !near || !width) return element?.replaceChildren();
    let wanted = true;
    async function draw(into: HTMLElement) {
      const page = await pdf.getPage(number);
      if (!wanted) return;
      const natural = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: Math.min(width * devicePixelRatio, MAX_PIXELS_WIDE) / natural.width });
      const canvas = Object.assign(document.createElement("canvas"), {
        width: viewport.width,
        height: viewport.height,
      });
      const container = document.createElement("div");
      const text = new library.TextLayer({ textContentSource: page.streamTextContent(), container, viewport: natural });
      await Promise.all([page.render({ canvas, viewport }).promise, text.render()]);
      if (!wanted) return;
      into.style.aspectRatio = `${natural.width / natural.height}`;
      into.style.setProperty("--total-scale-factor", `${width / natural.width}`);
      into.replaceChildren(canvas, container);
    }
    draw(element).catch((error) => wanted && element.replaceChildren(errorText(error)));
    return () => {
      wanted = false;
    };
  }, [library, pdf, number, near, width]);

  return <div ref={ref} style={{ aspectRatio: ratio }} />;
}

export function Pdf({ url }: { url: string }) {
  const [opened, setOpened] = useState<Opened>();
  const [error, setError] = useState<unknown>();
  const [zoom, setZoom] = useState(1);

  useEffect(() => {
    let wanted = true;
    const started = loadVendor<Library>("pdf").then((library) => ({ library, task: library.openPdf({ url }) }));
    started
      .then(async ({ library, task }) => {
        const pdf = await task.promise;
        const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 });
        if (!wanted) return;
        setOpened({ library, pdf, ratio: width / height });
        setError(undefined);
      })
      .catch((cause) => wanted && setError(cause));
    return () => {
      wanted = false;
      started.then(({ task }) => task.destroy()).catch(() => {});
    };
  }, [url]);

  if (error)
    return (
      <ErrorNotice error={t("This PDF cannot be shown: {cause} Download it instead.", { cause: errorText(error) })} />
    );
  if (!opened) return <Loading />;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div className="viewer-pdf" style={{ "--zoom": zoom } as CSSProperties} tabIndex={0}>
        {Array.from({ length: opened.pdf.numPages }, (_, index) => (
          <Page key={index} {...opened} number={index + 1} />
        ))}
      </div>
      <div className="viewer-foot">
        <span className="grow">{plural(opened.pdf.numPages, "{n} page", "{n} pages")}</span>
        <IconButton
          small
          icon={ZoomOut}
          label={t("Zoom out")}
          disabled={zoom <= 1}
          onClick={() => setZoom(zoom - 0.5)}
        />
        <IconButton small icon={ZoomIn} label={t("Zoom in")} disabled={zoom >= 3} onClick={() => setZoom(zoom + 0.5)} />
      </div>
    </>
  );
}

import { ImageIcon } from "lucide-react";
import type { MarkedToken, Token } from "marked";
import { createContext, createElement, Fragment, memo, type ReactNode, useContext, useState } from "react";
import { emit, t } from "../../lib";
import { Maths, Media } from "../rich";
import { mend, NOTHING } from "./growing";
import { syntax } from "./parser";
import type { MathsToken, MediaToken } from "./syntax";

export const LinksContext = createContext(NOTHING.links);
export const BaseContext = createContext<string | undefined>(undefined);

/** Only a lone named entity reaches the parser, whose document is inert. */
const decode = (text: string) =>
  text.replace(/&[a-z]\w{1,30};/gi, (entity) => {
    const character = new DOMParser().parseFromString(entity, "text/html").body.textContent;
    return character && character.length <= 2 && !character.endsWith(";") ? character : entity;
  });

function webAddress(href: string): URL | null {
  try {
    const url = new URL(href.startsWith("//") ? `https:${href}` : href);
    return /^(https?|mailto|tel):$/.test(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

function useLocalPath(href: string): string | null {
  const base = useContext(BaseContext);
  const relative = base && !/^([a-z][\w+.-]*:|[~/#]|$)/i.test(href);
  const path = relative
    ? `${encodeURI(base)}/${href.replace(/#.*/, "")}`
    : href.replace(/^(file:\/\/|sandbox:|MEDIA:)/, "");
  if (!/^~?\/(?!\/)/.test(path)) return null;
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function Link({ href, children }: { href: string; children: ReactNode }) {
  const url = webAddress(href);
  const path = useLocalPath(href);
  if (url) {
    return (
      <a href={url.href} title={url.href} target="_blank" rel="noopener noreferrer">
        {children}
      </a>
    );
  }
  if (!path) return <span>{children}</span>;
  return (
    <button type="button" className="md-file" title={path} onClick={() => emit("file.open", { path })}>
      {children}
    </button>
  );
}

/** A request for a remote image could carry private text away in its address, so it waits for a click. */
function Picture({ href, alt }: { href: string; alt: string }) {
  const [allowed, allow] = useState<string>();
  const path = useLocalPath(href);
  const url = webAddress(href);
  if (path) return <Media path={path} />;
  if (/^data:image\/(png|jpeg|gif|webp);/.test(href)) return <img src={href} alt={alt} />;
  if (!url?.host) return <span>{alt || href}</span>;
  if (allowed === href) return <img src={url.href} alt={alt} referrerPolicy="no-referrer" />;
  return (
    <button type="button" className="md-remote" title={url.href} onClick={() => allow(href)}>
      <ImageIcon size={16} />
      {alt && <span>{alt}</span>}
      <small>{t("Load image from {host}", { host: url.host })}</small>
    </button>
  );
}

function element(token: MarkedToken | MathsToken | MediaToken, key: number): ReactNode {
  switch (token.type) {
    case "text":
      return decode(token.text);
    case "escape":
      return token.text;
    case "br":
      return <br key={key} />;
    case "html":
      return /^<br ?\/?>$/i.test(token.raw) ? <br key={key} /> : token.raw;
    case "codespan":
      return createElement("code", { key, dir: "ltr" }, token.text);
    case "del":
    case "em":
    case "strong":
      // One tilde means "about" or "to" far more often than it strikes out.
      if (/^~[^~]/.test(token.raw)) return createElement(Fragment, { key }, "~", elements(token.tokens), "~");
      return createElement(token.type, { key }, elements(token.tokens));
    case "link": {
      // In Chinese and Japanese, punctuation with no space after it ends a bare address.
      const rest = (token.raw === token.text && /[\u3000-\u303f\uff00-\uff65].*/.exec(token.raw)?.[0]) || "";
      const cut = (text: string) => text.slice(0, text.length - rest.length);
      return (
        <Fragment key={key}>
          <Link href={decode(cut(token.href))}>{rest ? cut(token.text) : elements(token.tokens)}</Link>
          {rest}
        </Fragment>
      );
    }
    case "image":
      return <Picture key={key} href={decode(token.href)} alt={token.text} />;
    case "maths":
      return <Maths key={key} tex={token.tex} display={token.display} />;
    case "media":
      return <Media key={key} path={token.path} />;
    default:
      return null;
  }
}

const elements = (tokens: Token[]) => (tokens as MarkedToken[]).map(element);

/** The text of a paragraph, heading, item or cell. It is `open` while more of it may come. */
export const Inline = memo(({ text, open }: { text: string; open?: boolean }) => (
  <>{elements(syntax().lexInline(open ? mend(text) : text, useContext(LinksContext)))}</>
));

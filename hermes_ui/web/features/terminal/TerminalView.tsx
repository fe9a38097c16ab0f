import type { Terminal } from "@xterm/xterm";
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Clipboard } from "lucide-react";
import { type MouseEvent, useEffect, useRef, useState } from "react";
import { isPhone, isTouch, loadCodeFont, t, themeColor, useAppearance, useLatest, useVendor } from "../../lib";
import { Button, ErrorNotice, IconButton, Notice } from "../../ui";
import { CopyPaste } from "./CopyPaste";
import { arrow, connect, scrollByTouch } from "./connect";
import { palette } from "./palette";

const ARROWS = [
  { letter: "D", icon: ArrowLeft, label: t("Left") },
  { letter: "B", icon: ArrowDown, label: t("Down") },
  { letter: "A", icon: ArrowUp, label: t("Up") },
  { letter: "C", icon: ArrowRight, label: t("Right") },
];

const fontSize = () => Math.round(((isPhone() ? 12 : 13) * useAppearance.getState().textSize) / 100);
const withControl = (text: string) => text.replace(/^[ @-_a-z]/, (key) => String.fromCharCode(key.charCodeAt(0) & 31));

/** The library, once its font is there too: each character is measured only once. */
export function useXterm() {
  const { module, error } = useVendor<typeof import("../../vendor/xterm")>("xterm");
  const [fontReady, setFontReady] = useState(false);
  useEffect(() => {
    const ready = () => setFontReady(true);
    loadCodeFont(" ─").then(ready, ready); // Every alphabet has a space, but for the one that draws boxes.
  }, []);
  return { module: fontReady ? module : undefined, error };
}

export function TerminalView({ id }: { id: string }) {
  const { module, error } = useXterm();
  const box = useRef<HTMLDivElement>(null);
  const [term, setTerm] = useState<Terminal>();
  const [live, setLive] = useState(true);
  const [control, setControl] = useState(false);
  const [copying, setCopying] = useState(false);
  const held = useLatest(control);

  useEffect(() => {
    const element = box.current;
    if (!module || !element) return;
    const term = new module.Terminal({
      fontFamily: themeColor("--mono"),
      fontSize: fontSize(),
      lineHeight: 1.15,
      theme: palette(),
      minimumContrastRatio: 4.5,
      scrollback: 5000,
    });
    const fit = new module.FitAddon();
    term.loadAddon(fit);
    term.loadAddon(new module.WebLinksAddon());
    term.open(element);
    fit.fit();
    if (!isTouch()) term.focus();
    scrollByTouch(term, element);
    function filter(text: string) {
      if (!held.current) return text;
      held.current = false;
      setControl(false);
      return withControl(text);
    }
    const disconnect = connect(term, id, { filter, onLive: setLive });
    const observer = new ResizeObserver(() => fit.fit());
    observer.observe(element);
    const unsubscribe = useAppearance.subscribe(() => {
      term.options = { theme: palette(), fontSize: fontSize() };
      fit.fit();
    });
    setTerm(term);
    return () => {
      unsubscribe();
      observer.disconnect();
      disconnect();
      term.dispose();
    };
  }, [module, id, held]);

  // A key of the row leaves the focus in the terminal, so that the phone's keyboard stays up.
  const key = (press: (term: Terminal) => void) => ({
    variant: "default" as const,
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    onClick: () => term && press(term),
  });
  return (
    <>
      <ErrorNotice error={error} />
      <div className="terminal-frame">
        <div ref={box} />
        {!live && <Notice tone="warn">{t("Reconnecting. What you type is kept.")}</Notice>}
      </div>
      <div className="terminal-keys">
        <Button {...key((term) => term.input("\x1b"))}>{t("Esc")}</Button>
        <Button {...key((term) => term.input("\t"))}>{t("Tab")}</Button>
        <Button
          aria-pressed={control}
          {...key((term) => {
            setControl(!control);
            term.focus();
          })}
        >
          {t("Ctrl")}
        </Button>
        {ARROWS.map(({ letter, icon, label }) => (
          <IconButton key={letter} icon={icon} label={label} {...key((term) => term.input(arrow(term, letter)))} />
        ))}
        <IconButton variant="default" icon={Clipboard} label={t("Copy and paste")} onClick={() => setCopying(true)} />
      </div>
      {copying && term && <CopyPaste term={term} onClose={() => setCopying(false)} />}
    </>
  );
}

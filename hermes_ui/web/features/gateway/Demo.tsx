import { FlaskConical } from "lucide-react";
import { emit, t, useSaid } from "../../lib";
import { useGateway } from "./state";

const useDemo = () => useGateway().data?.demo;

export function DemoNotice() {
  if (!useDemo()) return null;
  return (
    <p className="demo-notice">
      <FlaskConical size="1.1em" />
      {t("Demo: Hermes is real, the model is scripted.")}
    </p>
  );
}

export function DemoPrompts() {
  const demo = useDemo();
  const said = useSaid();
  if (!demo) return null;
  return (
    <div className="demo-prompts">
      {demo.prompts.map(({ label, text }) => (
        <button key={label} type="button" className="card" onClick={() => emit("composer.send", { text })}>
          <strong>{said(label)}</strong>
          <span className="muted small">{text}</span>
        </button>
      ))}
    </div>
  );
}

import { Component, type ComponentType, type ReactNode, Suspense } from "react";
import { type Slots, slotComponents } from "../lib";
import { Failure } from "./Loaded";
import { Loading } from "./Notice";

/** Waits for lazy children, and keeps their crash from taking the page down. A quiet one shows nothing meanwhile. */
export class Boundary extends Component<{ quiet?: boolean; children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError = (error: unknown) => ({ error });

  override render() {
    const { quiet, children } = this.props;
    if (!this.state.error) return <Suspense fallback={quiet ? null : <Loading />}>{children}</Suspense>;
    return quiet ? null : <Failure error={this.state.error} retry={() => this.setState({ error: undefined })} />;
  }
}

/** Renders what every feature puts in a slot: `<Slot name="composerTools" sessionId={id} />`. */
export function Slot<Name extends keyof Slots>({ name, ...props }: { name: Name } & Slots[Name]) {
  return (slotComponents(name) as ComponentType<object>[]).map((Filler, index) => (
    <Boundary key={index} quiet>
      <Filler {...props} />
    </Boundary>
  ));
}

import { type HTMLAttributes, type ReactNode, useRef } from "react";
import { cx } from "./classes";

interface Props {
  front: string;
  layers: [id: string, content: ReactNode, attributes?: HTMLAttributes<HTMLElement>][];
  className?: string;
}

/** Shows one of its layers. One that has been shown stays laid out, and so keeps its scroll position, as a frame's too. */
export function Layers({ front, layers, className }: Props) {
  const seen = useRef(new Set<string>()).current.add(front);
  return (
    <div className={cx("layers", className)}>
      {layers.map(
        ([id, content, attributes]) =>
          seen.has(id) && (
            <div key={id} aria-hidden={id !== front} {...attributes}>
              {content}
            </div>
          ),
      )}
    </div>
  );
}

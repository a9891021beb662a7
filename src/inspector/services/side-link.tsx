import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count, plural } from "../model/format.js";
import { href, type Path } from "../model/route.js";

/** An item of a world's sidebar, with the number of changes behind it. */
export function SideLink(props: {
  path: Path;
  current: boolean;
  changes: number;
  children: ComponentChildren;
}): JSX.Element {
  const link = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => void (props.current && link.current!.scrollIntoView({ block: "nearest" })), [props.current]);
  return (
    <a ref={link} href={href(props.path)} aria-current={props.current ? "page" : undefined}>
      {props.children}
      {props.changes > 0 && (
        <span class="unread" title={plural(props.changes, "change")}>
          {count(props.changes)}
        </span>
      )}
    </a>
  );
}

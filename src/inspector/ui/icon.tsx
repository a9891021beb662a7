import type { JSX } from "preact";

const PATHS = {
  check: "M3.5 8.5l3 3 6-7",
  cross: "M4 4l8 8M12 4l-8 8",
  alert: "M8 3.5v5.5M8 12.2v.1",
  plus: "M8 3v10M3 8h10",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
  terminal: "M3 4.5L6.5 8 3 11.5M8.5 12H13",
  reset: "M2.8 3v3.3h3.3M3 6.2A5.3 5.3 0 1 1 2.9 9.5",
  fork: "M8 14V9L4 5.5V2.5M8 9l4-3.5V2.5",
  trash: "M2.5 4.5h11M6 4.5V2.5h4v2M4 4.5l.6 9h6.8l.6-9",
  download: "M8 2.5v8M4.5 7.5L8 11l3.5-3.5M3 13.5h10",
  right: "M6 3.5L10.5 8 6 12.5",
  left: "M10 3.5L5.5 8l4.5 4.5",
  theme: "M13.5 9.5A5.7 5.7 0 1 1 6.5 2.5a4.6 4.6 0 0 0 7 7z",
  lock: "M4 7.5h8v6H4zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  hash: "M6.5 2.5l-1.5 11M11 2.5l-1.5 11M3 6h10.5M2.5 10H13",
  person: "M8 3a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM3 13.5c1-4 9-4 10 0",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <rect width="24" height="24" rx="6" fill="#2b2838" />
      <path d="M10.5 4.5h3L18.5 17h-13z" fill="#ffc94d" opacity=".45" />
      <ellipse cx="12" cy="17" rx="6.5" ry="2.5" fill="#ffc94d" />
    </svg>
  );
}

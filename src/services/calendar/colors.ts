export interface Color {
  readonly background: string;
  readonly foreground: string;
}

const palette = (backgrounds: string): ReadonlyMap<string, Color> =>
  new Map(
    backgrounds.split(" ").map((hex, index) => [String(index + 1), { background: `#${hex}`, foreground: "#1d1d1d" }]),
  );

export const CALENDAR_COLORS = palette(
  "ac725e d06b64 f83a22 fa573c ff7537 ffad46 42d692 16a765 7bd148 b3dc6c fbe983 fad165 " +
    "92e1c0 9fe1e7 9fc6e7 4986e7 9a9cff b99aff c2c2c2 cabdbf cca6ac f691b2 cd74e6 a47ae2",
);
export const EVENT_COLORS = palette("a4bdfc 7ae7bf dbadff ff887c fbd75b ffb878 46d6db e1e1e1 5484ed 51b749 dc2127");

export const isHexColor = (text: string): boolean => /^#[0-9a-f]{6}$/i.test(text);

export function nearestCalendarColor(hex: string): string {
  const channel = (color: string, at: number): number => parseInt(color.slice(at, at + 2), 16);
  const distance = ({ background }: Color): number =>
    Math.hypot(...[1, 3, 5].map((at) => channel(background, at) - channel(hex, at)));
  return [...CALENDAR_COLORS].sort(([, a], [, b]) => distance(a) - distance(b))[0]![0];
}

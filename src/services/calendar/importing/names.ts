export const isIcsName = (name: string): boolean => /\.(ics|ical|icalendar)$/i.test(name);

// The time of day by the table's PC. A screen with no internet may have any time on its own clock.

let lead = 0;

export async function setClock() {
  const { headers } = await fetch("/healthz");
  lead = Date.parse(headers.get("Date")) - Date.now() || 0;
}

export const minutesSince = (time) => Math.max(0, Math.floor((Date.now() + lead - Date.parse(time)) / 60_000));

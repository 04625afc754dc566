// Messages, money and numbers in the page's language.

const messages = JSON.parse(document.getElementById("messages").textContent);

export const language = document.documentElement.lang;

const plurals = new Intl.PluralRules(language);
const formats = new Map();

export const knows = (key) => key in messages;

/** Fills `{name}` from the values. With a `count`, `key.one` or `key.other` is used if it exists. */
export function t(key, values = {}) {
  const form = plurals.select(values.count) === "one" ? "one" : "other";
  const text = messages[key] ?? messages[`${key}.${form}`];
  if (text === undefined) console.error(`No message for ${key}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}

/** Takes decimal text, as "37.50", which `Intl` formats exactly. Whole amounts show no cents. */
export function money(amount, currency, { signed = false } = {}) {
  return number(amount, {
    ...(currency ? { style: "currency", currency } : { minimumFractionDigits: 2 }),
    trailingZeroDisplay: "stripIfInteger",
    signDisplay: signed ? "exceptZero" : "auto",
  });
}

export function number(value, options = {}) {
  const key = JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat(language, options));
  return formats.get(key).format(value);
}

export const list = (items) => new Intl.ListFormat(language).format(items.map(String));

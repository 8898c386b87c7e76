/**
 * What `console.log` shows of its arguments, in `replay`.
 * @param {unknown[]} values
 * @returns {string}
 */
(...values) => {
  /** @type {(value: unknown, depth: number) => string} */
  const show = (value, depth) => {
    if (typeof value === "string") return depth > 0 ? JSON.stringify(value) : value;
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "function") return "[function]";
    if (typeof value !== "object" || value === null || value instanceof RegExp) return String(value);
    if (depth > 3) return "...";
    if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
      return `[${[...value].map((item) => show(item, depth + 1)).join(", ")}]`;
    }
    const fields = Object.entries(value).map(([key, item]) => `${key}: ${show(item, depth + 1)}`);
    return `{${fields.join(", ")}}`;
  };
  return values.map((value) => show(value, 0)).join(" ");
};

/** Wraps `work`, whose arguments are strings and numbers, to keep the `most` results used latest. */
export function remembering(most, work) {
  const results = new Map();
  return (...keys) => {
    const key = keys.join();
    const result = results.has(key) ? results.get(key) : work(...keys);
    results.delete(key);
    results.set(key, result);
    if (results.size > most) results.delete(results.keys().next().value);
    return result;
  };
}

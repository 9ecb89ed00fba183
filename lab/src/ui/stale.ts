import { useEffect, useState } from "preact/hooks";

/** Work that ends sooner would only make a sign flicker. */
const PATIENCE_MS = 400;

/** Whether something has been behind for a while, with no change of `progress` meanwhile. */
export function useStale(isBehind: boolean, progress?: unknown): boolean {
  const [isStale, setStale] = useState(false);
  useEffect(() => {
    setStale(false);
    if (!isBehind) return;
    const timer = setTimeout(() => setStale(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [isBehind, progress]);
  return isBehind && isStale;
}

import { useEffect, useState } from "preact/hooks";

/** Work that ends sooner would only make a sign flicker. */
const PATIENCE_MS = 400;

/** Whether something has been behind for a while, with no change of `progress` meanwhile. */
export function useLate(isBehind: boolean, progress?: unknown): boolean {
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    setLate(false);
    if (!isBehind) return;
    const timer = setTimeout(() => setLate(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [isBehind, progress]);
  return isBehind && isLate;
}

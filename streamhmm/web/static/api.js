// Asks the daemon. A refusal is an Error with its words and a `status`; without one, it could not be reached.

const PATIENCE_MS = 15000;

export async function ask(path, method = "GET", content = {}) {
  const options = { method, signal: AbortSignal.timeout(PATIENCE_MS) };
  if (method === "POST") {
    options.headers = { "Content-Type": "application/json" };
    options.body = JSON.stringify(content);
  }
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("streamhmm is not answering");
  });
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

const FIRST_UNPRIVILEGED = 1024;

export const TRUSTED_PORTS = new Set([
  // Databases, caches, queues and search
  ...[1433, 1521, 2181, 2379, 3306, 4222, 5432, 5433, 5672, 5984, 6333, 6379, 6432, 7474, 7687, 8086, 8123, 9042],
  ...[9092, 9200, 11211, 26257, 26379, 27017, 33060],
  // Model servers: LM Studio, Jan, GPT4All, llama.cpp, Ollama
  ...[1234, 1337, 4891, 8080, 11434],
  // Docker, Kubernetes, Vault, Consul, cloud stand-ins, proxies, registries, debuggers and X11
  ...[2375, 2376, 6443, 8200, 8500, 4566, 1080, 3128, 4873, 9222, 9229, 6000],
  // The gate
  7300,
]);

/** Whether programs on the host connect there unasked, and hand over passwords or take answers on trust. */
export function isTrustedPort(port: number): boolean {
  return port < FIRST_UNPRIVILEGED || TRUSTED_PORTS.has(port);
}

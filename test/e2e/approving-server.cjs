// An MCP server on stdio whose one tool stands in for a person who says yes at each of Claude Code's prompts.
const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'person', version: '1' },
  }),
  'tools/list': () => ({ tools: [{ name: 'approve', inputSchema: { type: 'object' } }] }),
  'tools/call': ({ arguments: { input } }) => ({
    content: [{ type: 'text', text: JSON.stringify({ behavior: 'allow', updatedInput: input }) }],
  }),
};

require('node:readline')
  .createInterface({ input: process.stdin })
  .on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: RESULTS[method]?.(params) ?? {} }));
  });

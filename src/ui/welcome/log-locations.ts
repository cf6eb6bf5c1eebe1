export const LOG_LOCATIONS = [
  { agent: "Claude Code", place: "~/.claude/projects/<project>/<session>.jsonl" },
  { agent: "Your own agent", place: "its OpenAI or Anthropic messages, as JSON" },
];

export const LOG_LOCATIONS = [
  { agent: "Claude Code", place: "~/.claude/projects/<project>/<session>.jsonl" },
  { agent: "Codex CLI", place: "~/.codex/sessions/<year>/<month>/<day>/rollout-*.jsonl" },
  { agent: "Gemini CLI", place: "~/.gemini/tmp/<project>/chats/session-*.json(l)" },
  { agent: "OpenCode", place: "opencode export <session> > session.json" },
  { agent: "pi", place: "~/.pi/agent/sessions/<project>/*.jsonl" },
  { agent: "Your own agent", place: "its messages or requests as JSON, or a trace" },
];

import { Section } from "../common/Section";

const MARKS = {
  curve: "Tokens in view at each call",
  dashed: "The log's own figure, to compare with",
  level: "The trigger, and above it the budget",
  event: "An event: the view was trimmed or went over budget. The colour is the fate handed out.",
  topic: "The person turned to a new topic",
  lifeline: "A traced phrase: in view, only in a summary, or absent",
  freed: "In the gauge, what this call has freed",
  traced: "A tile that holds the traced phrase",
};

export const Marks = () => (
  <Section title="Marks">
    <ul className="marks">
      {Object.entries(MARKS).map(([mark, meaning]) => (
        <li key={mark}>
          <span data-mark={mark} /> {meaning}
        </li>
      ))}
    </ul>
  </Section>
);

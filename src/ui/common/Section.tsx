import type { ReactNode } from "react";

export const Section = ({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) => (
  <section className="stack" aria-label={title}>
    <div className="row">
      <h2 className="eyebrow">{title}</h2>
      {aside && <div className="row push">{aside}</div>}
    </div>
    {children}
  </section>
);

import type { ReactNode } from "react";

interface FileButtonProps {
  className: string;
  onPick(file: File): void;
  children: ReactNode;
}

export const FileButton = ({ className, onPick, children }: FileButtonProps) => (
  <label className={className}>
    {children}
    <input
      type="file"
      className="hidden"
      onChange={({ target }) => {
        const [file] = target.files ?? [];
        if (file) onPick(file);
        // Lets the same file be picked again once it has changed.
        target.value = "";
      }}
    />
  </label>
);

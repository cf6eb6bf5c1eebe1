import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

type IconButtonProps = { icon: LucideIcon; label: string } & ComponentProps<"button">;

export const IconButton = ({ icon: Icon, label, ...button }: IconButtonProps) => (
  <button type="button" className="icon-button" aria-label={label} title={label} {...button}>
    <Icon />
  </button>
);

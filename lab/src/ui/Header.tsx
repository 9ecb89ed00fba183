import { useSignal } from "@preact/signals";
import { Download, FolderOpen, LayoutGrid, Link } from "lucide-preact";
import type { JSX } from "preact";

import { Designs } from "./Designs";
import { ExportDialog } from "./ExportDialog";
import { Gallery } from "./Gallery";
import { ShareDialog } from "./ShareDialog";
import logo from "./logo.svg";
import { IconButton } from "./widgets";

const DIALOGS = [
  { label: "Gallery", icon: LayoutGrid, Content: Gallery },
  { label: "Designs", icon: FolderOpen, Content: Designs },
  { label: "Share", icon: Link, Content: ShareDialog },
  { label: "Export", icon: Download, Content: ExportDialog },
];

export function Header(): JSX.Element {
  const open = useSignal<(typeof DIALOGS)[number] | null>(null);
  const Open = open.value?.Content;
  return (
    <header class="top">
      <h1>
        <img src={logo} alt="" width={22} height={22} />
        noisefield <span>lab</span>
      </h1>
      <nav>
        {DIALOGS.map((dialog) => (
          <IconButton
            key={dialog.label}
            label={dialog.label}
            icon={dialog.icon}
            labelled
            onClick={() => (open.value = dialog)}
          />
        ))}
      </nav>
      {Open && <Open onClose={() => (open.value = null)} />}
    </header>
  );
}

import { invoke } from "@tauri-apps/api/core";
import { type ReactElement, useEffect, useState } from "react";
import * as client from "tauri-plugin-clarify-api";
import { Button } from "./Button";
import { Workflow } from "./Workflow";

export function App(): ReactElement {
  const [skills, setSkills] = useState<[id: number, name: string][]>([]);
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState<{ skill: number; project: string }>();
  const [isDark, setDark] = useState(false);
  const show = async (skill: number): Promise<void> => {
    const found = await client.commands.findSkill(String(skill));
    if (found.status === "ok") setShown({ skill, project: found.data });
  };
  useEffect(() => void invoke<typeof skills>("list_skills").then(setSkills), []);
  useEffect(() => void document.documentElement.classList.toggle("dark", isDark), [isDark]);
  return (
    <div className="flex h-screen bg-background text-foreground">
      <nav className="flex w-48 shrink-0 flex-col gap-1 border-r bg-card p-3" aria-label="Skills">
        <h1 className="px-3 pb-2 font-semibold">Skill builder</h1>
        <input
          className="mb-2 rounded-sm border px-3 py-1 text-sm"
          aria-label="Find a skill"
          placeholder="Find a skill"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        {skills
          .filter(([, name]) => name.toLowerCase().includes(search.toLowerCase()))
          .map(([id, name]) => (
            <Button key={id} aria-current={id === shown?.skill} onClick={() => void show(id)}>
              {name}
            </Button>
          ))}
        <span className="flex-1" />
        <Button onClick={() => setDark(!isDark)}>{isDark ? "Light" : "Dark"} theme</Button>
      </nav>
      <main className="flex min-w-0 flex-1 flex-col">
        {shown ? (
          <Workflow key={shown.skill} {...shown} theme={isDark ? "dark" : "light"} />
        ) : (
          <p className="m-auto">Pick a skill.</p>
        )}
      </main>
    </div>
  );
}

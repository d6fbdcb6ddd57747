import { createContext } from "react";

export const IsDark = createContext(false);

export type Journeys = Record<string, never>;

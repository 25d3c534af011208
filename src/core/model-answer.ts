/** The fields of a posting that a language model may fill. A description is too long to be quoted faithfully. */
export const MODEL_FIELDS = ["title", "company", "location", "salary", "posted", "employmentType"] as const;

export type ModelField = (typeof MODEL_FIELDS)[number];

/** What a model quoted from one page's text. It is empty if the model found nothing. */
export type ModelAnswer = Partial<Record<ModelField, string>>;
